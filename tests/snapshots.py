"""Scripts that ask a page of the static site about its engine and its snapshot."""

ENGINE = "import(new URL('engine.js', document.querySelector('script[src$=\"start.js\"]').src))"
RESTORED = f"{ENGINE}.then(({{ engine }}) => engine.restored)"
CACHE = "`elocalc-snapshot ${new URL('.', location)}`"
KEPT = f"""caches.has({CACHE}).then(async (exists) =>
  exists ? (await (await caches.open({CACHE})).keys()).map((key) => key.url) : [])"""


def wait_for_snapshot(page, version="app-"):
    """The addresses in the snapshot's cache, once this version's is among them."""
    for _ in range(1200):
        if any(version in address for address in page.evaluate(KEPT)):
            return page.evaluate(KEPT)
        page.wait_for_timeout(100)
    raise TimeoutError("no snapshot was made")
