import base64
import socket
import time

from web.streams import MOST_STREAMS


def test_a_stream_gives_the_state_on_connecting_and_after_each_change(client):
    states = [client.start()]
    stream = client.stream()
    states += [client.play("draw") for _ in range(5)] + [client.play("undo"), client.start()]
    assert [stream.next_state() for _ in states] == states
    stream.close()


def test_a_stream_opened_before_any_game_waits_for_one(client):
    stream = client.stream()
    assert client.start() == stream.next_state()
    stream.close()


def test_past_the_limit_a_stream_is_refused_and_play_goes_on(client):
    client.start()
    streams = [client.stream() for _ in range(MOST_STREAMS)]
    assert client.get("/api/stream").error == (503, "too-many-streams")
    state = client.play("draw")
    for stream in streams:
        stream.next_state()
        assert stream.next_state() == state
        stream.close()
    for _ in range(200):
        again = client.stream()
        again.close()
        if again.response.status == 200:
            break
        time.sleep(0.05)
    assert again.response.status == 200


def test_clients_that_say_nothing_or_stall_block_no_press(client):
    client.start()
    idlers = [socket.create_connection(("127.0.0.1", client.port)) for _ in range(120)]
    for idler in idlers[:60]:
        idler.sendall(b"POST /api/commands HTTP/1.1\r\nContent-Length: 100\r\n\r\n{")
    assert client.press("draw")["revision"] == 2
    for idler in idlers:
        idler.close()


def test_the_panels_stream_follows_its_frame(client):
    client.start()
    stream = client.stream("/api/panel/stream")
    client.press("draw")
    shown = client.get("/api/panel/screen.png").body
    events = (stream.next_event() for _ in range(10))
    frames = (base64.b64decode(data) for name, data in events if name == "frame")
    assert shown in frames
    stream.close()
