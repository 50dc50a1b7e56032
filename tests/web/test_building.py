"""`make site`: what it writes, and what it refuses."""

import re

import pytest
from lxml import etree, html

from elocalc.model.errors import InputError
from elocalc.web import locales, site
from elocalc.web.offline.build import build
from elocalc.web.offline.listings import site_address, sitemap
from tests.hosting import CACHE, built


def test_without_node_it_says_what_it_needs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"needs Node\.js"):
        build(tmp_path / "site", CACHE)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "service-worker.js").write_text("mine")
    with pytest.raises(InputError, match="something other than this site"):
        build(tmp_path, CACHE)
    assert [file.name for file in tmp_path.iterdir()] == ["service-worker.js"]


def test_every_address_has_a_page_whose_links_stay_in_the_folder():
    folder = built().resolve()
    tops = [folder / language.folder for language in locales.offered()]
    pages = [top / path / "index.html" for top in tops for path in site.PAGES]
    for file in [*pages, *(file for top in tops for file in top.glob("*.html"))]:
        tree = html.fromstring(file.read_text("utf-8"))
        (policy,) = tree.xpath("//meta[@http-equiv='Content-Security-Policy']/@content")
        assert "default-src 'none'" in policy
        assert not re.search("'unsafe-|\\*", policy)
        assert re.findall("http[^ ;]*", policy) == ["https://lichess.org", "https://api.chess.com"]
        assert not tree.xpath("//script[not(@src)][not(@type='application/json')] | //@style")
        for link in tree.xpath("//@href | //@src"):
            if not link.startswith(("#", "https://")):
                target = (file.parent / re.split("[?#]", link)[0]).resolve()
                assert target.exists(), (file.name, link)
                assert target.is_relative_to(folder)
        assert not tree.xpath("//*[not(self::a)][contains(@href, '//') or contains(@src, '//')]")


def test_a_sitemap_comes_only_with_an_address():
    assert not (built() / "sitemap.xml").exists()
    listed = etree.fromstring(sitemap(site_address("https://club.example/a&b"))).xpath("//text()")
    assert {"https://club.example/a&b/", "https://club.example/a&b/ru/norm"} <= set(listed)
    with pytest.raises(InputError, match="not a site's address"):
        site_address("club.example/elo")


def test_no_list_of_players_comes_with_it():
    assert not list(built().glob("engine/players-*"))
