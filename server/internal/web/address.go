package web

import (
	"net"
	"net/url"
	"slices"
	"strings"
)

// Address is where a server is: Listen as HOST:PORT, and Public, if set, as others see it through a proxy.
type Address struct{ Listen, Public string }

// Port is the one that the server listens on.
func (a Address) Port() string {
	_, port, _ := net.SplitHostPort(a.Listen) // the server listens there
	return port
}

// ShareRoot returns the site's address for other people, given the one that the sharer's browser uses.
func (a Address) ShareRoot(seen string) (root string, localOnly bool) {
	address, isWeb := ParseAddress(seen)
	if a.Public == "" && isWeb && !isLocal(address.Hostname()) {
		return seen, false
	}
	root = a.Reachable()
	if reachable, _ := url.Parse(root); a.Public != "" || reachable != nil && !isLocal(reachable.Hostname()) {
		return root, false
	}
	if isWeb {
		root = seen // keeps a local proxy's port and sub-path
	}
	return root, true
}

// ParseAddress reads a whole http or https address.
func ParseAddress(text string) (*url.URL, bool) {
	address, err := url.Parse(text)
	return address, err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.Host != ""
}

func isLocal(host string) bool {
	ip := net.ParseIP(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || ip.IsLoopback() || ip.IsUnspecified()
}

// Reachable is the best address that a server knows for itself.
func (a Address) Reachable() string {
	if a.Public != "" {
		return strings.TrimRight(a.Public, "/") + "/"
	}
	host, port, _ := net.SplitHostPort(a.Listen) // the server listens there
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = networkAddress()
	}
	return "http://" + net.JoinHostPort(host, port) + "/"
}

// networkAddress picks this machine's IPv4 address on its network, passing over those of containers and tunnels.
func networkAddress() string {
	best := "127.0.0.1"
	interfaces, _ := net.Interfaces() // without any, the answer is loopback
	for _, candidate := range interfaces {
		addresses, _ := candidate.Addrs()
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if !ok || network.IP.To4() == nil || !network.IP.IsGlobalUnicast() || candidate.Flags&net.FlagRunning == 0 {
				continue
			}
			if candidate.Flags&net.FlagPointToPoint == 0 && !isVirtual(candidate.Name) {
				return network.IP.String()
			}
			best = network.IP.String()
		}
	}
	return best
}

func isVirtual(name string) bool {
	return slices.ContainsFunc([]string{"docker", "br-", "bridge", "virbr", "veth", "vmnet", "vboxnet", "virtualbox", "vmware"}, func(prefix string) bool {
		return strings.HasPrefix(strings.ToLower(name), prefix)
	})
}
