"""The Prepare page."""

from fastapi import APIRouter

from lastgasp.web.prepare import builder, forecasts

router = APIRouter(tags=["Prepare"])
router.include_router(builder.router)
router.include_router(forecasts.router)
