from ppigui.drawing.network_data import *  # noqa: F403
from ppigui.drawing.network_data import NetworkData as Subject  # noqa: F401
