"""The pages that teach the games."""

from fastapi import APIRouter

from petteia.server.school import coaching, lessons, rules

router = APIRouter(include_in_schema=False)
for part in (coaching, lessons, rules):
    router.include_router(part.router)
