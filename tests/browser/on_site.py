"""Lets a test that was written for the server run on the static site."""

import json
from types import SimpleNamespace

DRAWN = "body:not(.splash, [inert]), #trouble:not(:empty)"
REQUEST = """async ([path, init]) => {
  const { request } = await import(new URL("host.js", document.querySelector("[rel=icon]").href));
  const response = await request(path, init);
  return { status_code: response.status, text: await response.text() };
}"""


class SiteAsServer:
    """Its tables are those of the first page's profile, and its requests go through that page."""

    def __init__(self, site):
        self.site, self.url, self.page, self.http = site, site.url, None, self

    def adopt(self, page):
        self.page = self.page or page
        navigate = page.goto

        def goto(path):
            navigate(self.site.address(path) if path[0] == "/" else path)
            page.wait_for_selector(DRAWN, state="attached")

        page.goto = goto
        return page

    def get(self, path, **init):
        if self.page.url == "about:blank":
            self.page.goto("/settings")
        return SimpleNamespace(**self.page.evaluate(REQUEST, [path, init]))

    def table(self, game, seats, **fields):
        body = json.dumps({"game": game, "seats": seats, **fields})
        response = self.get("/api/tables", method="POST", body=body)
        assert response.status_code == 200, response.text
        table = json.loads(response.text)
        for seat in filter(None, table["seats"]):
            seat["url"] = self.site.address(f"/tables/{table['id']}#{seat['token']}")
        return table
