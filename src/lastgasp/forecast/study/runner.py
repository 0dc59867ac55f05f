"""Running the study, on one core or on all of them."""

from collections.abc import Callable

from lastgasp.forecast.sim import Workers
from lastgasp.forecast.study.design import Design
from lastgasp.forecast.study.findings import Findings, findings_of
from lastgasp.forecast.study.trials import run_trial


def run_study(
    design: Design, workers: Workers | None = None, progress: Callable[[int], object] | None = None
) -> Findings:
    """The findings do not depend on `workers`. `progress` hears how many more parties are done."""
    settings = design.settings()
    trials = []
    for trial in workers.map(run_trial, settings) if workers else map(run_trial, settings):
        trials.append(trial)
        if progress:
            progress(1)
    return findings_of(design, trials)
