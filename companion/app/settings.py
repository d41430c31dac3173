"""How this box is set up."""

from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

APP_NAME = "pandemic-companion"


@dataclass(frozen=True)
class Settings:
    host: str = "0.0.0.0"
    port: int = 8080
    data_dir: Path = field(default_factory=lambda: platformdirs.user_data_path(APP_NAME))
    hardware: str = "auto"
    code: str | None = None
    language: str = "en"
