"""The Prepare page."""

from fastapi import APIRouter

router = APIRouter()
