"""The windows' texts and every status in Simplified Chinese, by its English."""

from swappilot.words.chinese.android import ANDROID
from swappilot.words.chinese.calibration import CALIBRATION
from swappilot.words.chinese.doctor import DOCTOR
from swappilot.words.chinese.ocr import OCR
from swappilot.words.chinese.panel import PANEL
from swappilot.words.chinese.starting import STARTING
from swappilot.words.chinese.statuses import STATUSES

CHINESE = ANDROID | CALIBRATION | DOCTOR | OCR | PANEL | STARTING | STATUSES
