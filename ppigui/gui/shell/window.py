"""The main window: the frame, with every feature installed in it."""

from ppigui.gui.dialogs import exporting, get_data, network_edits
from ppigui.gui.shell import commands, help, saving
from ppigui.gui.shell.frame import Frame
from ppigui.gui.tabs import disease, distributions, evaluate, experiment, network, percolation

FEATURES = (
    commands,
    network,
    experiment,
    network_edits,
    disease,
    percolation,
    distributions,
    evaluate,
    saving,
    exporting,
    get_data,
    help,
)
"""Modules with `install(host)`, in the order of their tabs and actions."""


class Window(Frame):
    def __init__(self) -> None:
        super().__init__()
        for feature in FEATURES:
            feature.install(self)
        self.settle()
