"""Running the study, on one core or on all of them."""

from lastgasp.forecast.batches import OnProgress
from lastgasp.forecast.study.design import Design
from lastgasp.forecast.study.findings import Findings, findings_of
from lastgasp.forecast.study.trials import run_trial
from lastgasp.forecast.workers import Jobs, share_out


def run_study(design: Design, jobs: Jobs = 1, progress: OnProgress = None) -> Findings:
    """The findings do not depend on `jobs`. `progress` counts parties."""
    trials = []
    for trial in share_out(run_trial, design.settings(), jobs):
        trials.append(trial)
        if progress:
            progress(1)
    return findings_of(design, trials)
