"""This computer's addresses, with the one that a phone most likely reaches first. Nothing is sent to find them."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

LOOPBACK = "127.0.0.1"

# What VPNs, virtual machines and containers call their adapters on Linux, macOS and Windows.
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|docker|ham|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|hamachi|hyper-v|nordlynx|tailscale|virtual|vmware|vpn|warp|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
# Windows calls some of them just "Ethernet 2". These makers are VirtualBox, VMware, Hyper-V, Parallels and TAP.
_VIRTUAL_MAKERS = ("0a:00:27", "00:50:56", "00:15:5d", "00:1c:42", "00:ff:")


@dataclass(frozen=True)
class NetworkAddress:
    address: str
    adapter: str


def networks() -> list[NetworkAddress]:
    """Never empty: with no network at all, it holds the loopback address."""
    stats, ranked = psutil.net_if_stats(), []
    for adapter, entries in psutil.net_if_addrs().items():
        if adapter not in stats or not stats[adapter].isup:
            continue
        hardware = [entry.address.lower().replace("-", ":") for entry in entries if entry.family == psutil.AF_LINK]
        virtual = bool(_VIRTUAL_NAME.search(adapter)) or any(one.startswith(_VIRTUAL_MAKERS) for one in hardware)
        for entry in entries:
            if entry.family == socket.AF_INET and not (address := IPv4Address(entry.address)).is_loopback:
                tunnel = bool(entry.ptp) or entry.netmask == "255.255.255.255"
                ranked.append((_unlikeliness(address, virtual or tunnel), NetworkAddress(entry.address, adapter)))
    return [network for _, network in sorted(ranked, key=lambda pair: pair[0])] or [NetworkAddress(LOOPBACK, "")]


def _unlikeliness(address: IPv4Address, virtual: bool) -> tuple[bool, ...]:
    first, *_, last = address.packed
    # At home the router is number 1, so a computer that is has made that network itself. Routers hand out
    # 192.168 and 10 far more often than 172.
    return address.is_link_local, virtual, not address.is_private, last == 1, first != 192, first != 10
