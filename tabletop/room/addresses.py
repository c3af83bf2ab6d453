"""Where phones can find this machine. It is read from the interfaces: nothing is connected to."""

from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = "docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg"


def hosts_for_phones(bound_to: str) -> list[str]:
    """This machine's addresses, the likeliest first. With no network, that is loopback."""
    if bound_to != EVERY_INTERFACE:
        return [f"[{bound_to}]" if ":" in bound_to else bound_to]
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for address in (ip_address(str(each.ip)) for each in adapter.ips if each.is_IPv4):
            if not address.is_loopback:
                rank = address.is_link_local, is_virtual, not address.is_private
                ranked.append((rank, str(address)))
    return [host for _, host in sorted(ranked)] or ["127.0.0.1"]
