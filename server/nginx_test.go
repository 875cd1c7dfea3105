//go:build unix

package server

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the tests start this program again as a server, in a process that they can kill.
func TestMain(m *testing.M) {
	if dir := os.Getenv("MARGINALIA_TEST_SERVE"); dir != "" {
		config := Config{Addr: os.Getenv("MARGINALIA_TEST_ADDR"), DataDir: dir, NATS: os.Getenv("MARGINALIA_TEST_NATS")}
		panic(Run(context.Background(), config, os.Stdout))
	}
	m.Run()
}

func startProcess(t *testing.T, command *exec.Cmd) *logBook {
	t.Helper()
	out := new(logBook)
	command.Stdout, command.Stderr = out, out
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill() // it may be dead already
		_ = command.Wait()
		if t.Failed() {
			t.Logf("%s wrote:\n%s", filepath.Base(command.Path), out)
		}
	})
	return out
}

func startServer(t *testing.T, dir, address string) (server *exec.Cmd, listening string) {
	t.Helper()
	server = exec.Command(os.Args[0])
	server.Env = append(os.Environ(), "MARGINALIA_TEST_SERVE="+dir, "MARGINALIA_TEST_ADDR="+address)
	return server, strings.TrimPrefix(announced(t, startProcess(t, server)).url, "http://")
}

// cluster is two servers on one folder, behind nginx as the manual configures it.
type cluster struct {
	testSite
	dir      string
	servers  []*exec.Cmd
	backends []string
	nginxLog *logBook
}

func startCluster(t *testing.T) *cluster {
	nginx := needTool(t, "nginx")
	manual, err := os.ReadFile("../docs/deploying.md")
	if err != nil {
		t.Fatal(err)
	}
	config := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindStringSubmatch(string(manual))[1]
	c := &cluster{dir: t.TempDir()}
	for _, placeholder := range []string{"127.0.0.1:8081", "127.0.0.1:8082"} {
		server, address := startServer(t, c.dir, "127.0.0.1:0")
		c.servers, c.backends = append(c.servers, server), append(c.backends, address)
		config = strings.Replace(config, placeholder, address, 1)
	}
	address, prefix := freeAddress(t), t.TempDir()
	if config = strings.Replace(config, "listen 80;", "listen "+address+";", 1); !strings.Contains(config, address) {
		t.Fatal("the manual's nginx does not listen on 80")
	}
	// Debian's own site comes with nginx, and takes every request that no other block claims by name.
	config = strings.Replace(config, "server_name example.org;", "server_name 127.0.0.1;", 1) +
		"server { listen " + address + " default_server; server_name _; return 404; }\n"
	for kind := range strings.FieldsSeq("client_body proxy fastcgi uwsgi scgi") {
		config += kind + "_temp_path " + kind + ";\n"
	}
	config = "daemon off; master_process off; pid pid; error_log stderr; events {}\nhttp { access_log off;\n" + config + "}"
	if err := os.WriteFile(filepath.Join(prefix, "nginx.conf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	c.nginxLog = startProcess(t, exec.Command(nginx, "-p", prefix, "-c", "nginx.conf", "-e", "stderr"))
	await(t, "nginx is up", func() bool { return accepts(address) })
	c.testSite = testSite{t, "http://" + address + "/stats"}
	return c
}

// postThroughAKill sends requests from several clients, and kills a server while it holds some of them.
func (c *cluster) postThroughAKill(path string, bodies []string) []reply {
	answers := make([]reply, len(bodies))
	var next, broken atomic.Int32
	var clients sync.WaitGroup
	killed := make(chan struct{})
	for range 4 {
		clients.Go(func() {
			for i := int(next.Add(1) - 1); i < len(bodies); i = int(next.Add(1) - 1) {
				if i == len(bodies)/3 {
					// Frozen in the middle of its work, it is sure to die with requests unanswered.
					_ = c.servers[1].Process.Signal(syscall.SIGSTOP)
					time.AfterFunc(300*time.Millisecond, func() { _ = c.servers[1].Process.Kill(); close(killed) })
				}
				answer, err := c.try(http.MethodPost, path, strings.NewReader(bodies[i]))
				if err != nil { // nginx cannot repeat an answer that it has begun to pass on, so the page does
					broken.Add(1)
					answer = <-c.postLater(path, bodies[i])
				}
				answers[i] = answer
			}
		})
	}
	clients.Wait()
	<-killed
	if broken.Load() > 4 || !strings.Contains(c.nginxLog.String(), "upstream") {
		c.t.Errorf("%d answers broke off, or no request met the kill", broken.Load())
	}
	return answers
}

func TestADragSurvivesTheLossOfAServer(t *testing.T) {
	c, alone := startCluster(t), openSite(t, Config{})
	var frames []string
	for i := range 90 {
		frames = append(frames, fmt.Sprintf(`{"cell": {"id": "a", "type": "svm", "data": "d"}, "screen": {"live": true},
			"data": {"d": {"points": [{"x": 0, "y": 0}, {"x": 0, "y": 2}, {"x": %g, "y": 1, "class": 1}]}}}`, 1+float64(i)/30))
	}
	for i, answer := range c.postThroughAKill("/ui/cell", frames) {
		answer.has(http.StatusOK, `data-fit="svm"`, alone.post("/ui/cell", frames[i]).body)
	}
}

func TestSavesSurviveTheLossOfAServer(t *testing.T) {
	c := startCluster(t)
	var notebooks []string
	for i := range 60 {
		notebooks = append(notebooks, titledNotebook(fmt.Sprintf("Save %d of many", i)))
	}
	restarted := openSite(t, Config{DataDir: c.dir})
	for i, answer := range c.postThroughAKill("/ui/share?store=short", notebooks) {
		for _, site := range []testSite{c.testSite, restarted} {
			site.get("/s/"+answer.find(shortLink)).has(http.StatusOK, fmt.Sprintf("Save %d of many", i))
		}
	}
	if files, _ := filepath.Glob(filepath.Join(c.dir, "*.snapshot")); len(files) != len(notebooks) {
		t.Errorf("%d snapshots of %d notebooks", len(files), len(notebooks))
	}
}

func TestARollingRestartDropsNoRequest(t *testing.T) {
	c := startCluster(t)
	askEach := func() {
		for range 2 * len(c.servers) {
			c.post("/api/v1/fit", lineRequest).has(http.StatusOK)
		}
	}
	for i, server := range c.servers {
		askEach()
		if err := server.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		_ = server.Wait() // it reports the signal
		askEach()
		startServer(t, c.dir, c.backends[i])
	}
	askEach()
}

func TestTheSiteWorksUnderASubPath(t *testing.T) {
	c := startCluster(t)
	origin := strings.TrimSuffix(c.url, "/stats")
	c.post("/ui/cell", `{"cell": {"id": "a", "type": "text"}}`, "Origin", origin).has(http.StatusOK)
	c.post("/api/v1/fit", lineRequest+strings.Repeat(" ", 7<<20)).has(http.StatusOK)
	c.get("/lessons/").has(http.StatusOK, "lessons/least-squares")
	name := c.store(fullNotebook(t))
	reference := regexp.MustCompile(`<(\w+)[^<>]* (?:src|href)="([^"#]+)"`)
	for _, path := range []string{"", "/", "/lessons", "/lessons/least-squares", "/s/" + name, "/s/" + name + "/", "/embed/" + name} {
		base, err := url.Parse(c.url + cmp.Or(path, "/")) // nginx adds a missing slash
		if err != nil {
			t.Fatal(err)
		}
		found := reference.FindAllStringSubmatch(c.get(path).has(http.StatusOK).body, -1)
		if len(found) < 2 {
			t.Errorf("%s refers to %d files", path, len(found))
		}
		for _, match := range found {
			target, err := base.Parse(match[2])
			switch {
			case err != nil:
				t.Fatal(err)
			case target.Host != base.Host:
				continue // a credit's link
			case match[1] == "base":
				base = target
			}
			within, ok := strings.CutPrefix(target.String(), c.url)
			if !ok {
				t.Fatalf("%s refers to %s", path, target)
			}
			c.get(within).has(http.StatusOK)
		}
	}
}
