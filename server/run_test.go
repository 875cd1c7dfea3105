package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

func TestRunExplainsWhyItCannotStart(t *testing.T) {
	taken := strings.TrimPrefix(openSite(t, Config{}).url, "http://")
	for cause, config := range map[string]Config{
		taken + " is already in use": {Addr: taken},
		"HOST:PORT":                  {Addr: "8080"},
		"--public-url":               {Addr: "127.0.0.1:0", PublicURL: "example.org/stats"},
	} {
		if err := Run(t.Context(), config, io.Discard); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

// announced waits for the line with a server's address.
func announced(t *testing.T, out *logBook) testSite {
	t.Helper()
	await(t, "the server is up", func() bool { return strings.HasSuffix(out.String(), "/\n") })
	return testSite{t, strings.TrimSuffix(strings.TrimPrefix(out.String(), "Marginalia is at "), "/\n")}
}

func accepts(address string) bool {
	connection, err := net.Dial("tcp", address)
	return err == nil && connection.Close() == nil
}

func TestStoppingFinishesTheRequestsUnderWay(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var out logBook
	ended := make(chan error)
	go func() { ended <- Run(ctx, Config{Addr: "127.0.0.1:0", DataDir: t.TempDir()}, &out) }()
	site := announced(t, &out)
	address := strings.TrimPrefix(site.url, "http://")

	underWay, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = underWay.Close() }()
	fmt.Fprintf(underWay, "POST /api/v1/fit HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(lineRequest))
	site.replyOn(underWay).has(http.StatusContinue)
	stop()
	await(t, "new connections are refused", func() bool { return !accepts(address) })
	fmt.Fprint(underWay, lineRequest)
	site.replyOn(underWay).has(http.StatusOK, `"weights"`)
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
