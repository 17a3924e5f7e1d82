"""The routes that only a device has, beside those of `petteia.pages`."""

from petteia.pages.routing import Call, Routes
from petteia.site.device.host import DeviceHost

ROUTES = Routes()
route = ROUTES.route


def device(call: Call) -> DeviceHost:
    assert isinstance(call.host, DeviceHost)
    return call.host
