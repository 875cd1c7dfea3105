//go:build unix

package server

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"marginalia/server/internal/classroom/room"
)

func kill(process *exec.Cmd) {
	_ = process.Process.Kill() // it may be dead already
	_ = process.Wait()
}

// answerThrough has a class answer the poll, and calls trouble when a third have.
func answerThrough(teacher person, size int, trouble func()) {
	t := teacher.t
	screen, phone := teacher.listen(), teacher.newStudent().listen()
	teacher.insist("decide", `{"slide": ["poll"]}`).has(http.StatusOK)
	phone.hears("frame/poll", "Commit")
	var next, refused atomic.Int32
	var clients sync.WaitGroup
	due := make(chan struct{})
	for range 4 {
		clients.Go(func() {
			for i := int(next.Add(1)); i <= size; i = int(next.Add(1)) {
				if i == size/3 {
					close(due)
				}
				student := stranger(teacher.testSite, teacher.code)
				answer := fmt.Sprintf(`{"cell": "why", "guess": "Answer %d", "stamp": {"page": "p", "count": 1}}`, i)
				if student.insist("join", "{}").status != http.StatusOK ||
					student.insist("work", answer).status != http.StatusOK {
					refused.Add(1)
				}
			}
		})
	}
	<-due
	trouble()
	clients.Wait()

	given := map[string]int{}
	for _, row := range resultsOf(teacher) {
		given[row[2]]++
	}
	for i := 1; i <= size; i++ {
		if count := given[fmt.Sprint("Answer ", i)]; count != 1 {
			t.Errorf("answer %d counts %d times, and %d were refused", i, count, refused.Load())
		}
	}
	screen.hears("room", fmt.Sprintf(`"students":%d`, size+1))
	teacher.insist("decide", `{"slide": ["fit"]}`).has(http.StatusOK)
	phone.hears("frame/fit", "data-point")
}

func TestAcknowledgedAnswersSurviveAKill(t *testing.T) {
	dir := t.TempDir()
	server, address := startServer(t, dir, "127.0.0.1:0")
	answerThrough(startClassOn(testSite{t, "http://" + address}, classNotebook), 60, func() {
		kill(server)
		server, _ = startServer(t, dir, address)
	})
	// The dead copy does not count as sharing the folder.
	startClassOn(testSite{t, "http://" + address}, classNotebook)
}

var portsTried atomic.Int32

// freeAddress is for a program that will listen later. Port 0 could give one port twice, and the system could give
// it to another meanwhile, so these are counted off below the ports that it hands out.
func freeAddress(t *testing.T) string {
	t.Helper()
	const first, count = 20_000, 12_000
	for range count {
		port := first + (100*os.Getpid()+int(portsTried.Add(1)))%count
		if free, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			_ = free.Close()
			return free.Addr().String()
		}
	}
	t.Fatal("no port is free")
	return ""
}

// natsProgram builds the nats-server that go.mod names as a tool, or finds it in Go's cache.
func natsProgram(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("this builds nats-server")
	}
	path, err := exec.Command("go", "tool", "-n", "nats-server").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(path))
}

func startNATS(t *testing.T, address, dir string, flags ...string) *exec.Cmd {
	t.Helper()
	_, port, _ := net.SplitHostPort(address)
	flags = append(flags, "--jetstream", "--addr", "127.0.0.1", "--port", port, "--store_dir", dir)
	process := exec.Command(natsProgram(t), flags...)
	out := startProcess(t, process)
	await(t, "NATS is up", func() bool { return strings.Contains(out.String(), "Server is ready") })
	return process
}

func TestAClassSurvivesTheLossOfAServerBehindNginx(t *testing.T) {
	needTool(t, "nginx")
	address := freeAddress(t)
	startNATS(t, address, t.TempDir())
	t.Setenv("MARGINALIA_TEST_NATS", "nats://"+address)
	c := startCluster(t)
	answerThrough(startClassOn(c.testSite, classNotebook), 60, func() {
		// Frozen in the middle of its work, it is sure to die with requests unanswered.
		_ = c.servers[1].Process.Signal(syscall.SIGSTOP)
		time.Sleep(300 * time.Millisecond)
		kill(c.servers[1])
	})
	if !strings.Contains(c.nginxLog.String(), "upstream") {
		t.Error("no request met the kill")
	}
	if stores, _ := filepath.Glob(filepath.Join(c.dir, "classes")); len(stores) > 0 {
		t.Error("NATS also ran inside a server")
	}
}

func TestAClassWaitsOutTheLossOfNATS(t *testing.T) {
	address, dir := freeAddress(t), t.TempDir()
	site := openSite(t, Config{NATS: address, Log: new(logBook).logger(0)})
	stranger(site, "").start(classNotebook).refuses(http.StatusServiceUnavailable, room.CodeUnreachable, "--nats")
	outside := startNATS(t, address, dir)
	answerThrough(startClassOn(site, classNotebook), 30, func() {
		kill(outside)
		startNATS(t, address, dir)
	})
}

func TestRoomsAreReplicatedOnACluster(t *testing.T) {
	var addresses, routes []string
	for range 3 {
		addresses, routes = append(addresses, freeAddress(t)), append(routes, "nats://"+freeAddress(t))
	}
	nodes := map[string]*exec.Cmd{}
	for i, address := range addresses {
		name := fmt.Sprint("node", i)
		nodes[name] = startNATS(t, address, t.TempDir(),
			"--name", name, "--cluster_name", "school", "--cluster", routes[i], "--routes", strings.Join(routes, ","))
	}
	all := strings.Join(addresses, ",")
	site := openSite(t, Config{NATS: all, Log: new(logBook).logger(0)})
	teacher := stranger(site, "")
	var opening reply
	await(t, "the cluster has a leader", func() bool {
		opening = teacher.start(classNotebook)
		return opening.status == http.StatusOK
	})
	var started struct{ Code string }
	opening.into(&started)
	teacher.code = started.Code

	connection, err := nats.Connect(all)
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	js, _ := jetstream.New(connection) // it fails only on options
	stream, err := js.Stream(t.Context(), "MARGINALIA_CLASS")
	if err != nil || stream.CachedInfo().Config.Replicas != 3 {
		t.Fatalf("the stream is not on three nodes: %v", err)
	}
	answerThrough(teacher, 30, func() { kill(nodes[stream.CachedInfo().Cluster.Leader]) })
}
