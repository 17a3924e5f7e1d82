"""The pages that teach the games."""

from fastapi import APIRouter

router = APIRouter(include_in_schema=False)
