"""A plain HTTP client for a server on loopback."""

import http.client
import json
from dataclasses import dataclass

CODE = "TABLE7"


def in_focus(state):
    """The instruction that matters most."""
    showing = state["narration"]["showing"]
    return showing["instructions"][showing["focus"]]


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.status, self.json["error"]["code"]


class Client:
    patience = 20

    def __init__(self, port, code=CODE, source="127.0.0.1"):
        self.port, self.code, self.source = port, code, source

    def connect(self):
        return http.client.HTTPConnection(
            "127.0.0.1", self.port, timeout=self.patience, source_address=(self.source, 0)
        )

    def request(self, method, path, body=None, headers=None):
        sent = {"Authorization": f"Bearer {self.code}"} if self.code else {}
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        connection = self.connect()
        try:
            connection.request(method, path, body, sent | (headers or {}))
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, body=None, headers=None):
        return self.request("POST", path, body, headers)

    def ok(self, path, body):
        reply = self.post(path, body)
        assert reply.status == 200, reply.body
        return reply.json

    def start(self, **new_game):
        return self.ok("/api/games", new_game)

    def play(self, kind, **fields):
        return self.ok("/api/commands", {"type": kind, **fields})

    def press(self, key):
        return self.ok("/api/panel/keys", {"key": key})

    @property
    def state(self):
        return self.get("/api/state").json

    def stream(self, path="/api/stream"):
        return Stream(self, path)

    def advance(self, state):
        """One plain move: an epidemic only when its pile leaves no choice."""
        due = state["prompt"]["type"] != "setup" and state["epidemic_chance"] == 1
        return self.play("epidemic" if due else "draw")

    def play_to_the_end(self):
        state = self.state
        while not state["outcome"]:
            state = self.advance(state)
        return state


class Stream:
    def __init__(self, client, path):
        self.connection = client.connect()
        self.connection.request("GET", path, headers={"Authorization": f"Bearer {client.code}"})
        self.response = self.connection.getresponse()

    def next_event(self):
        fields = {}
        while "data" not in fields:
            line = self.response.readline().decode()
            assert line, "the stream ended"
            name, _, value = line.rstrip("\n").partition(": ")
            fields[name] = value
        return fields["event"], fields["data"]

    def next_state(self):
        while (event := self.next_event())[0] != "state":
            pass
        return json.loads(event[1])

    def close(self):
        self.response.close()
        self.connection.close()
