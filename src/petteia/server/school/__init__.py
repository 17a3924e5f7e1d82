"""The pages that teach the games."""

from fastapi import APIRouter

from petteia.server.school import lessons

router = APIRouter(include_in_schema=False)
router.include_router(lessons.router)
