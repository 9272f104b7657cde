"""A pytest plugin for Colab's packages, whose comms pass no message unless there is a kernel."""

import zmq
from ipykernel.comm import CommManager
from ipykernel.kernelbase import Kernel
from jupyter_client.session import Session
from traitlets import TraitType


def pytest_configure():
    unconnected = zmq.Context.instance().socket(zmq.PUB)
    kernel = Kernel.instance(session=Session(), iopub_socket=unconnected)
    kernel.comm_manager, kernel.shell = CommManager(kernel=kernel), None
    # ipywidgets 7 calls this deprecated method, whose warnings would be counted among ours.
    TraitType.get_metadata = lambda trait, key: trait.metadata.get(key)
