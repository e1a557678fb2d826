"""Comes before every request: refuses it, or runs it on its address's budget."""

from collections.abc import Awaitable, Callable
from typing import Final

from aiohttp import web

from lastcard.runtime.budgets import Budget, Budgets
from lastcard.server.answers import refusal_response
from lastcard.server.arrivals import Arrivals
from lastcard.server.gate import Caller, Gate
from lastcard.server.pacing import paced
from lastcard.table.refusals import Refusal

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]

HEADER_BYTES: Final = 500


class Admission:
    """It wraps the application, because aiohttp routes a request and answers its `Expect` before any middleware."""

    def __init__(self, application: Handler, gate: Gate, arrivals: Arrivals, budgets: Budgets) -> None:
        self._application = application
        self._gate = gate
        self._arrivals = arrivals
        self._budgets = budgets

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.transport:
            self._arrivals.note(request.transport)
        try:
            caller = self._gate.caller_of(request)
            budget = self._budgets.of(caller.address)
            self._check_load(request, caller, budget)
        except Refusal as refusal:
            return refusal_response(refusal)
        budget.requests += 1
        try:
            return await paced(budget, self._answer(request, budget))
        finally:
            budget.requests -= 1

    def _check_load(self, request: web.BaseRequest, caller: Caller, budget: Budget) -> None:
        counted = request.path.startswith("/api/") or request.path == "/ws"
        # The page asks again for all but its own files, so a mere rush does not get those refused.
        crowded = budget.requests >= self._gate.most_requests(caller) and (counted or budget.in_debt)
        if crowded or (counted and not self._gate.requests.take(caller.address)):
            raise Refusal("too_fast")

    async def _answer(self, request: web.BaseRequest, budget: Budget) -> web.StreamResponse:
        budget.spend(0, HEADER_BYTES)
        try:
            if request.headers.get("Expect", "100-continue").lower() != "100-continue":
                raise Refusal("bad_message", "Expect can only be 100-continue")
            response = await self._application(request)
        except Refusal as refusal:
            return refusal_response(refusal)
        except ConnectionError:
            # Its sender has gone.
            return web.Response(status=400)
        budget.spend(0, response.content_length or 0)
        return response
