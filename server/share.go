package server

import (
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"

	"marginalia/models"
	"marginalia/models/notebook"
	"marginalia/server/internal/store"
	"marginalia/views"
)

// share renders the share dialog. With ?store=short or ?store=embed it also stores a snapshot.
func (s *server) share(j *job) error {
	n, err := notebook.Decode(j.body)
	if err != nil {
		return err
	}
	link, err := n.EncodeLink()
	if err != nil {
		return err
	}
	root, localOnly := s.shareRoot(j.QueryParam("root"))
	sharing := views.Sharing{Link: root + "#notebook=" + link, LocalOnly: localOnly}
	_, sharing.Port, _ = net.SplitHostPort(s.Addr) // the server listens there
	if purpose := j.QueryParam("store"); purpose != "" {
		content, err := n.Encode()
		if err != nil {
			return err
		}
		switch name, err := s.snapshots.Put(content); {
		case errors.Is(err, store.ErrFull):
			sharing.Refusal = "This server has no room for more short links; those already made still work. " +
				"Use the long link or a file, or have its owner raise --quota."
		case err != nil:
			s.Log.Error("snapshot not stored", "error", withoutNames(err))
			sharing.Refusal = "This server could not write to its data folder. " +
				"Use the long link or a file, or have its owner check --data-dir."
		case purpose == "embed":
			sharing.Embed = root + "embed/" + name
		default:
			sharing.Short = root + "s/" + name
		}
	}
	return sendHTML(j, http.StatusOK, views.Share(sharing))
}

// packNotebook answers with what follows #notebook= in a link.
func packNotebook(j *job) error {
	n, err := notebook.Decode(j.body)
	if err != nil {
		return err
	}
	link, err := n.EncodeLink()
	if err != nil {
		return err
	}
	return sendJSON(j, http.StatusOK, link)
}

func (s *server) snapshot(j *job) error {
	content, err := s.snapshots.Get(j.name())
	switch {
	case errors.Is(err, store.ErrDamaged):
		return models.Errorf(codeNotFound, "The server’s copy of this notebook is damaged. Sharing the same notebook again mends it.")
	case errors.Is(err, store.ErrNotFound):
		return models.Errorf(codeNotFound, "No shared notebook has this name on this server. Check the link, or ask for it again.")
	case err != nil:
		return err
	}
	n, err := j.decodeLarger(content)
	if err != nil {
		return err
	}
	page := views.Page{Notebook: n}
	if j.Path() == embedRoute {
		page.Embed = j.name()
	}
	return sendPage(j, page)
}

// shareRoot returns the site's address for other people, given the one that the sharer's browser uses.
func (s *server) shareRoot(seen string) (root string, localOnly bool) {
	address, isWeb := webAddress(seen)
	if s.PublicURL == "" && isWeb && !isLocal(address.Hostname()) {
		return seen, false
	}
	root = reachableURL(s.Config)
	if reachable, _ := url.Parse(root); s.PublicURL != "" || reachable != nil && !isLocal(reachable.Hostname()) {
		return root, false
	}
	if isWeb {
		root = seen // keeps a local proxy's port and sub-path
	}
	return root, true
}

func webAddress(text string) (*url.URL, bool) {
	address, err := url.Parse(text)
	return address, err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.Host != ""
}

func isLocal(host string) bool {
	ip := net.ParseIP(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || ip.IsLoopback() || ip.IsUnspecified()
}

// reachableURL is the best address that a server knows for itself.
func reachableURL(config Config) string {
	if config.PublicURL != "" {
		return strings.TrimRight(config.PublicURL, "/") + "/"
	}
	host, port, _ := net.SplitHostPort(config.Addr) // the server listens there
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
	for _, prefix := range []string{"docker", "br-", "bridge", "virbr", "veth", "vmnet", "vboxnet", "virtualbox", "vmware"} {
		if strings.HasPrefix(strings.ToLower(name), prefix) {
			return true
		}
	}
	return false
}
