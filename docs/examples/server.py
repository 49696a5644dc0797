"""A game server. Run it with `uvicorn server:app`, and try it at /docs.

Each player gets a secret key, which stands for a login. The state never leaves the server.
"""

import secrets
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Body, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import StringConstraints

import damit
from damit import render

Name = Annotated[str, StringConstraints(max_length=30)]
Scores = tuple[damit.Score, ...]


@dataclass
class Game:
    names: list[str]
    state: damit.State  # to keep it in a database, use damit.dumps and damit.loads
    log: list[render.Outcome] = field(default_factory=list)


app = FastAPI(title="Dam it!")
seats: dict[str, tuple[Game, int]] = {}  # by key


@app.exception_handler(RequestValidationError)
async def refuse(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, and fails if that is NaN or broken Unicode."""
    faults = [{key: fault[key] for key in ("type", "loc", "msg")} for fault in error.errors()]
    return JSONResponse({"detail": faults}, 422)


def seat_of(key: str) -> tuple[Game, int]:
    if key not in seats:
        raise HTTPException(404, "no seat has this key")
    return seats[key]


@app.post("/games")
async def start(names: Annotated[list[Name], Body(min_length=2, max_length=4)]) -> list[str]:
    """Deal a game, and return a key for each player."""
    seed = secrets.token_hex(16)  # whoever can guess the seed knows the whole deck
    game = Game(names, damit.new_game(len(names), seed=seed))
    keys = [secrets.token_urlsafe(16) for _ in names]
    seats.update({key: (game, seat) for seat, key in enumerate(keys)})
    return keys


@app.get("/seats/{key}")
async def look(key: str) -> tuple[damit.View, Scores, list[render.Outcome]]:
    """What this player sees, the scores and the log."""
    game, seat = seat_of(key)
    return damit.view(game.state, seat), damit.score(game.state), game.log


@app.post("/seats/{key}/actions")
async def act(key: str, action: damit.Action) -> tuple[damit.View, Scores, render.Outcome]:
    """Make an action. Nothing here awaits, so two actions cannot overlap."""
    game, seat = seat_of(key)
    try:
        after = damit.apply(game.state, action, seat=seat)
    except damit.IllegalActionError as error:
        raise HTTPException(409, {"reason": error.reason, "message": str(error)}) from None
    outcome = render.describe(game.state, action, names=game.names)
    game.state = after
    game.log.append(outcome)
    return damit.view(after, seat), damit.score(after), outcome


@app.get("/seats/{key}/picker")
async def pick(
    key: str, chosen: Annotated[tuple[damit.Card, ...], Query()] = ()
) -> dict[str, tuple[damit.Card, ...]]:
    """The cards that may join those chosen for a dam, and the best dam with them. At any time."""
    game, seat = seat_of(key)
    hand = damit.view(game.state, seat).hand
    try:
        return {"addable": damit.addable(hand, chosen), "best": damit.best_dam(hand, chosen)}
    except damit.InvalidDataError as error:
        faults = [
            {"type": "value_error", "loc": ["query", fault.path], "msg": fault.cause}
            for fault in error.faults
        ]
        raise HTTPException(422, faults) from None


@app.get("/seats/{key}/picture.svg", response_class=Response)
async def draw(key: str) -> Response:
    game, seat = seat_of(key)
    picture = render.svg(damit.view(game.state, seat), names=game.names)
    return Response(picture, media_type="image/svg+xml")
