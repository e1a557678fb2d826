"""Comes before every request: refuses it, or runs it on its address's budget."""

from collections.abc import Awaitable, Callable
from typing import Final

from aiohttp import web

from lastcard.runtime.budgets import Budget, Budgets
from lastcard.server.answers import refusal_response
from lastcard.server.arrivals import Arrivals
from lastcard.server.gate import Gate
from lastcard.server.inlet import inlet_of
from lastcard.server.pacing import paced
from lastcard.table.refusals import Refusal

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]

HEADER_BYTES: Final = 500
REFUSAL_SECONDS: Final = 500e-6
# A request is kept for as long as it waits, so a long one counts as several.
BYTES_PER_REQUEST: Final = 4096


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
        except Refusal as refusal:
            return refusal_response(refusal)
        budget, is_socket = self._budgets.of(caller.address), request.path == "/ws"
        counted = is_socket or request.path.startswith("/api/")
        # The page asks again for all but its own files, so a mere rush does not get those refused.
        if budget.requests >= self._gate.most_requests(caller) and (counted or budget.in_debt):
            # This cannot wait, but the reading of further requests can.
            inlet_of(request).payer().slow_down(REFUSAL_SECONDS)
            return refusal_response(Refusal("too_fast"))
        too_fast = counted and not self._gate.requests.take(caller.address)
        weight = 1 + inlet_of(request).request_bytes // BYTES_PER_REQUEST
        budget.requests += weight
        try:
            return await paced(budget, self._answer(request, budget, too_fast), for_play=is_socket)
        finally:
            budget.requests -= weight

    async def _answer(self, request: web.BaseRequest, budget: Budget, too_fast: bool) -> web.StreamResponse:
        """A refusal waits its turn too, or asking again at once would cost nothing."""
        inlet_of(request).pass_cost_to(budget)
        budget.spend(0, HEADER_BYTES)
        try:
            if too_fast:
                raise Refusal("too_fast")
            if request.headers.get("Expect", "100-continue").lower() != "100-continue":
                raise Refusal("bad_message", "Expect can only be 100-continue")
            response = await self._application(request)
        except Refusal as refusal:
            return refusal_response(refusal)
        except web.HTTPClientError as error:
            # As in Sockets.handle, it would make a cycle.
            error.__traceback__ = None
            return web.Response(status=error.status, body=error.body, headers=error.headers)
        except ConnectionError:
            # Its sender has gone.
            return web.Response(status=400)
        budget.spend(0, response.content_length or 0)
        return response
