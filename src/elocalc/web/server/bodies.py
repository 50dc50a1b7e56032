"""What a client sent, read within its limits into a plain request."""

from dataclasses import replace

from fastapi import Request
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.types import Message as AsgiMessage

from elocalc.model import limits
from elocalc.model.errors import InputError, TooLargeError
from elocalc.model.message import Message
from elocalc.web import api, http, locales

_FORM_BYTES = 256 * 1024  # for the fields and boundaries around an upload
_MOST_FIELDS = 12 * limits.MAX_GAMES
_MOST_FILES = 50


def addressed(request: Request) -> http.Request:
    """The request without its body."""
    path: str = request.scope["path"]
    language: str = request.scope["language"]
    if prefix := request.scope.get("root_path"):
        path, root = path.removeprefix(prefix), f"{prefix}/{locales.folder_of(language)}"
    else:  # relative, so that a proxy's prefix need not be known
        root = "../" * (path.count("/") - 1) or "./"
    params, look_ups = request.query_params.multi_items(), request.app.state.look_ups
    return http.Request(
        path[1:], params, request.method, root=root, language=language, look_ups=look_ups
    )


async def received(request: Request) -> http.Request:
    """The whole request. A body that cannot be taken in becomes its `refusal`."""
    plain = addressed(request)
    if request.method != "POST":
        return plain
    kind = request.headers.get("content-type", "").lower()
    try:
        if kind.startswith("multipart/form-data") or not plain.path.startswith(api.PREFIX):
            return await _with_form(plain, request)
        most = api.json_limit(plain.path)
        return replace(plain, body=await _bounded(request, most, api.json_too_large(most)).body())
    except InputError as refusal:
        return replace(plain, refusal=refusal)


async def _with_form(plain: http.Request, request: Request) -> http.Request:
    most = limits.MAX_UPLOAD_BYTES + _FORM_BYTES
    fields, uploads = [], []
    try:
        async with _bounded(request, most, http.upload_too_large()).form(
            max_files=_MOST_FILES, max_fields=_MOST_FIELDS, max_part_size=most
        ) as form:
            for name, value in form.multi_items():
                if isinstance(value, UploadFile):
                    uploads.append(http.Upload(name, value.filename or "", await value.read()))
                else:
                    fields.append((name, value))
    except InputError:
        raise
    except (HTTPException, ValueError, LookupError):
        cause = Message("The upload cannot be read.")
        raise InputError(cause, "file", advice=Message("Send it again.")) from None
    http.check_uploads(len(each.data) for each in uploads)
    return replace(plain, form=fields, uploads=uploads)


def _bounded(request: Request, most: int, refusal: TooLargeError) -> Request:
    """The same request, refused by its stated length or as soon as too much has arrived."""
    stated = request.headers.get("content-length", "")
    if stated.isdecimal():
        if int(stated) > most:
            raise refusal
        return request
    arrived = 0

    async def receive() -> AsgiMessage:
        nonlocal arrived
        message = await request.receive()
        arrived += len(message.get("body", b""))
        if arrived > most:
            raise refusal
        return message

    return Request(request.scope, receive)
