"""Scripts that ask a page of the static site about its engine and its snapshot."""

ENGINE = "import(new URL('engine.js', document.querySelector('script[src$=\"start.js\"]').src))"
RESTORED = f"{ENGINE}.then(({{ engine, start }}) => start().started.then(() => engine.restored))"
CACHE = "`elocalc-snapshot ${new URL('.', location)}`"
# The size of each entry by its address. A note to do without a snapshot has the size 0.
KEPT = f"""(async () => {{
  if (!(await caches.has({CACHE}))) return {{}};
  const cache = await caches.open({CACHE}), sizes = {{}};
  for (const key of await cache.keys())
    sizes[key.url] = Number((await cache.match(key))?.headers.get("x-size"));
  return sizes;
}})()"""


def wait_for_snapshot(page, version="app-"):
    """The sizes in the snapshot's cache, once this version has its entry."""
    for _ in range(1200):
        sizes = page.evaluate(KEPT)
        if any(version in address for address in sizes):
            return list(sizes.values())
        page.wait_for_timeout(100)
    raise TimeoutError("no snapshot was made")
