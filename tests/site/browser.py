"""Stands in for a browser, so that the device's Python can be tested without Pyodide."""

import asyncio
import json
from types import SimpleNamespace

from petteia.site.device import jobs
from petteia.site.device.app import App
from petteia.site.device.store import ABSENT


def array(data):
    return SimpleNamespace(to_bytes=lambda: data)


class QuotaExceeded(Exception):
    name = "QuotaExceededError"


class Device:
    """A database, and the tabs that share it."""

    def __init__(self):
        self.rows, self.tabs, self.full = {}, [], False

    async def get(self, id):
        return self.rows.get(id)

    async def all(self):
        return list(self.rows.values())

    async def put(self, id, was, version, uptime, text):
        if self.full:
            raise QuotaExceeded
        if (self.rows[id].version if id in self.rows else ABSENT) != was:
            return False
        self.rows[id] = SimpleNamespace(id=id, version=version, uptime=uptime, text=text)
        return True

    async def advance(self, id, version, uptime):
        if self.rows[id].version == version:
            self.rows[id].uptime = max(self.rows[id].uptime, uptime)

    async def remove(self, id):
        self.rows.pop(id, None)

    def moves(self, id):
        return [move[1] for move in json.loads(self.rows[id].text)["moves"]]


class Tab:
    def __init__(self, device):
        self.device, self.app = device, App(device, self)
        device.tabs.append(self)

    def broadcast(self, text):
        for tab in self.device.tabs:
            if tab is not self:
                tab.app.hear(text)

    def wake_bots(self):
        pass

    async def think(self, job, background):
        await asyncio.sleep(0)
        return array(jobs.run(array(job)))

    async def request(self, path, body=None, token="", method="POST"):
        content = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        return await self.app.request(method, path, token, array(content), False)

    async def call(self, *request, **more):
        response = await self.request(*request, **more)
        assert response.status == 200, response.text
        return json.loads(response.text)

    async def refusal(self, *request, **more):
        response = await self.request(*request, **more)
        assert 400 <= response.status != 500
        return json.loads(response.text)["reason"]

    async def new_table(self, seats=("human", "human"), **fields):
        body = {"game": "concordia", "seats": seats, "seed": "7", **fields}
        keys = await self.call("/api/tables", body)
        return keys["id"], keys["seats"][0]["token"]

    async def answer(self, id, token, move):
        prompt = (await self.call(f"/api/tables/{id}", token=token, method="GET"))["prompt"]
        return f"/api/tables/{id}/moves", {"prompt": prompt, "move": move}, token

    async def play(self, id, token, *moves):
        for move in moves:
            await self.call(*await self.answer(id, token, move))

    async def export(self):
        return (await self.request("/device/backup", method="GET")).text.encode()

    def watch(self, id, token):
        socket = self.app.connect(id, lambda text: None, lambda code, reason: None)
        socket.send(json.dumps({"tokens": [token], "pace": 0}))
        return socket
