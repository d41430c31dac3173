"""`pandemic-companion doctor`: what stands in the way on this machine, and each cure."""

from companion.app.doctor.report import run_doctor

__all__ = ["run_doctor"]
