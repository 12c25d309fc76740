import { BlockList, isIP } from "node:net";

const NOT_PUBLIC = [
  "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16",
  "198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b:1::/48 100::/64 2001::/32 2002::/16 fc00::/7 fe80::/9 ff00::/8",
].flatMap((line) => line.split(" "));

const blocked = new BlockList();
for (const range of NOT_PUBLIC) {
  const [network = "", bits] = range.split("/");
  if (isIP(network) === 6) {
    blocked.addSubnet(network, Number(bits), "ipv6");
  } else {
    blocked.addSubnet(network, Number(bits), "ipv4");
    // The same addresses, reached through NAT64.
    blocked.addSubnet(`64:ff9b::${network}`, 96 + Number(bits), "ipv6");
  }
}

/** Whether an IP address is on the open internet. Anything that is not an address is not. */
export function isPublicAddress(address: string): boolean {
  const family = isIP(address);
  return family !== 0 && !address.includes("%") && !blocked.check(address, family === 4 ? "ipv4" : "ipv6");
}
