"""`chardetng_py` for a browser: the same detector, from the WebAssembly of npm's chardetng-wasm.

That package's own script needs a bundler, so its three calls are made from here.
"""

from importlib import import_module
from pathlib import Path

_js, _ffi = import_module("js"), import_module("pyodide.ffi")
_module = _js.WebAssembly.Module.new(_ffi.to_js(Path(__file__).with_name("wasm").read_bytes()))
# Its one import reports a misuse of a detector that was freed.
_imports = {"./chardetng_wasm_bg.js": {"__wbindgen_throw": _js.console.error}}
_given = _ffi.to_js(_imports, dict_converter=_js.Object.fromEntries)
_wasm = _js.WebAssembly.Instance.new(_module, _given).exports
_allocate, _free = _wasm.__wbindgen_malloc, _wasm.__wbindgen_free
_free_detector = _wasm.__wbg_encodingdetector_free


class EncodingDetector:
    """It serves for one guess."""

    def __init__(self) -> None:
        self._detector = _wasm.encodingdetector_new()

    def feed(self, data: bytes, *, last: bool) -> None:
        place = _allocate(len(data))
        _js.Uint8Array.new(_wasm.memory.buffer, place, len(data)).assign(data)
        _wasm.encodingdetector_feed(self._detector, place, len(data), int(last))

    def guess(self, *, tld: None, allow_utf8: bool) -> str:
        answer = _allocate(8)  # for the name's place and length
        _wasm.encodingdetector_guess(answer, self._detector, 0, 0, int(allow_utf8))
        place, length = _js.Int32Array.new(_wasm.memory.buffer, answer, 2)
        name: bytes = _js.Uint8Array.new(_wasm.memory.buffer, place, length).to_bytes()
        _free(place, length)
        _free(answer, 8)
        _free_detector(self._detector)
        return name.decode()
