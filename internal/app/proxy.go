package app

import (
	"cmp"
	"errors"
	"net/url"
	"os"

	"github.com/nod/nod/configs"
)

// privateRanges are out of a proxy's reach. Loopback never goes through one.
const privateRanges = "10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7"

// UseProxy puts the proxy setting in the environment, where every HTTP and WebSocket
// client looks for one. They look once, so it must come before the process's first request.
func UseProxy(s configs.Settings) error {
	if s.Proxy == "" {
		return nil
	}
	direct := cmp.Or(os.Getenv("NO_PROXY"), os.Getenv("no_proxy")) + "," + privateRanges
	for _, host := range s.Model.Hosts() {
		if ollama, err := url.Parse(host); err == nil {
			direct += "," + ollama.Host
		}
	}
	return errors.Join(os.Setenv("HTTP_PROXY", s.Proxy), os.Setenv("HTTPS_PROXY", s.Proxy), os.Setenv("NO_PROXY", direct))
}
