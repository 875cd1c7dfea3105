package server

import (
	"bytes"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"marginalia/server/internal/classroom/room"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// copyOf is a folder as a kill at this moment would leave it.
func copyOf(t *testing.T, dir string) string {
	t.Helper()
	copied := t.TempDir()
	check(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// answer has new students give an answer each.
func (p person) answer(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		student := stranger(p.testSite, p.code)
		student.insist("join", "{}").has(http.StatusOK)
		student.insist("work", fmt.Sprintf(`{"cell": "why", "guess": %q}`, text)).has(http.StatusOK)
	}
}

func (p person) answers() (texts []string) {
	p.t.Helper()
	for _, row := range resultsOf(p) {
		texts = append(texts, row[2])
	}
	slices.Sort(texts)
	return texts
}

func (p person) holds(texts ...string) {
	p.t.Helper()
	if got := p.answers(); !slices.Equal(got, texts) {
		p.t.Errorf("the answers are %q, want %q", got, texts)
	}
}

func (p person) on(site testSite) person { return person{site, p.code, p.key} }

func fileOf(dir string, teacher person, name string) string {
	return filepath.Join(dir, "classes", "jetstream", "$G", "streams", "CLASS_"+teacher.code, name)
}

func TestDamageCostsAtMostOneAnswerOfOneClass(t *testing.T) {
	dir := t.TempDir()
	site, given := openSite(t, Config{DataDir: dir}), []string{"a", "b", "c", "d", "e"}
	teachers := []person{startClassOn(site, classNotebook), startClassOn(site, classNotebook)}
	for _, text := range given {
		teachers[0].answer(text)
		teachers[1].answer(text)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for trial, name := range append(slices.Repeat([]string{"msgs/1.blk"}, 24), "meta.inf", "meta.sum") {
		t.Run(fmt.Sprint(trial), func(t *testing.T) {
			var log logBook
			dir := copyOf(t, dir)
			path := fileOf(dir, teachers[0], name)
			content, err := os.ReadFile(path)
			check(t, err)
			at := random.IntN(len(content))
			// The two lengths in a record that its checksum does not cover.
			if lengths := []int{0, 1, 3, bytes.Index(content, []byte("NATS/1.0")) - 4}; trial < len(lengths) {
				at = lengths[trial]
			}
			content[at] ^= 1 << random.IntN(8)
			check(t, os.WriteFile(path, content, 0o600))

			site := openSite(t, Config{DataDir: dir, Log: log.logger(slog.LevelInfo)})
			teachers[1].on(site).holds(given...)
			hit := teachers[0].on(site)
			hit.answer("f")
			left := hit.answers()
			if len(left) < len(given) || strings.Trim(strings.Join(left, ""), "abcdef") != "" {
				t.Errorf("after damage at byte %d, the answers are %q", at, left)
			}
			copies, _ := filepath.Glob(filepath.Join(dir, "classes", "damaged", "*-"+filepath.Base(name)))
			if len(copies) != 1 {
				t.Fatalf("set aside: %q", copies)
			}
			if aside, _ := os.ReadFile(copies[0]); !bytes.Equal(aside, content) {
				t.Error("the copy differs from the damaged file")
			}
			reply{t: t, status: 1, body: log.String()}.has(1, "level=ERROR", "damaged", copies[0]).lacks(hit.code)
		})
	}

	// Worse damage, and damage that comes while the server runs, stay within the class too.
	var log logBook
	dir = copyOf(t, dir)
	site = openSite(t, Config{DataDir: dir, Log: log.logger(slog.LevelInfo)})
	teachers[1].on(site).holds(given...)
	check(t, os.WriteFile(fileOf(dir, teachers[0], "msgs/1.blk"), make([]byte, 4096), 0o600))
	teachers[0].on(site).insist("open", "{}").refuses(http.StatusNotFound, room.CodeNoRoom, "")
	teachers[1].on(site).answer("f")
	teachers[1].on(site).holds(append(given, "f")...)
	reply{t: t, status: 1, body: log.String()}.has(1, "damaged", "lost_bytes=4096")
}

// outsideNATS listens on loopback, in the test's own process. Port -1 is any.
func outsideNATS(t *testing.T, dir string, port int, password string) (stop func(), listening int) {
	t.Helper()
	outside, err := natsserver.NewServer(&natsserver.Options{
		Host: "127.0.0.1", Port: port, NoSigs: true, NoLog: true, JetStream: true, StoreDir: dir,
		Username: "school", Password: password,
	})
	check(t, err)
	stop = func() {
		outside.Shutdown()
		outside.WaitForShutdown()
	}
	t.Cleanup(stop)
	if outside.Start(); !outside.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return stop, outside.Addr().(*net.TCPAddr).Port
}

func siteOnNATS(t *testing.T, port int, log *logBook) testSite {
	url := fmt.Sprint("nats://school:hunter2@127.0.0.1:", port)
	return openSite(t, Config{NATS: url, Log: log.logger(slog.LevelInfo)})
}

func TestWhatAnOutsideNATSLosesIsWrittenAgain(t *testing.T) {
	for _, loss := range []string{"the last writes", "the last writes, whose numbers are used again", "everything"} {
		t.Run(loss, func(t *testing.T) {
			var log logBook
			dir := t.TempDir()
			stop, port := outsideNATS(t, dir, -1, "hunter2")
			teacher := startClassOn(siteOnNATS(t, port, &log), classNotebook)
			phone := teacher.newStudent().listen()
			teacher.answer("a")
			synced := copyOf(t, dir)
			teacher.answer("b", "c")
			teacher.does("notebook", `{"notebook": %s}`, strings.Replace(classNotebook, "Lines", "Edited", 1))
			var before, after struct{ Revision int }
			teacher.does("open", "{}").into(&before)
			stop()

			want := []string{"a", "b", "c", "x"}
			if loss == "everything" {
				synced = t.TempDir()
			} else if loss != "the last writes" { // another server gets there first
				stop, elsewhere := outsideNATS(t, synced, -1, "hunter2")
				teacher.on(siteOnNATS(t, elsewhere, new(logBook))).answer("d", "e", "f", "g")
				want = []string{"a", "b", "c", "d", "e", "f", "g", "x"}
				stop()
			}
			outsideNATS(t, synced, port, "hunter2")
			teacher.answer("x")
			teacher.holds(want...)
			newcomer := teacher.on(siteOnNATS(t, port, new(logBook)))
			newcomer.holds(want...)
			if newcomer.does("open", "{}").has(http.StatusOK, "Edited").into(&after); after != before {
				t.Errorf("the notebook's revision went from %v to %v", before, after)
			}
			teacher.does("decide", `{"slide": ["fit"]}`)
			phone.hears("frame/fit", "data-point")
			reply{t: t, status: 1, body: log.String()}.has(1, "written again").lacks(teacher.code)
		})
	}
}

func TestAWrongPasswordForAWhileIsNamedAndOutlived(t *testing.T) {
	var log logBook
	dir := t.TempDir()
	stop, port := outsideNATS(t, dir, -1, "hunter2")
	teacher := startClassOn(siteOnNATS(t, port, &log), classNotebook)
	teacher.answer("a")
	stop()
	stop, _ = outsideNATS(t, dir, port, "another")
	await(t, "the password is blamed", func() bool { return strings.Contains(teacher.say("open", "{}").body, "password") })
	time.Sleep(1500 * time.Millisecond) // by default the client gives up at its second attempt
	stranger(siteOnNATS(t, port, &log), "").start(classNotebook).
		refuses(http.StatusServiceUnavailable, room.CodeUnreachable, "password")
	stop()
	outsideNATS(t, dir, port, "hunter2")
	teacher.answer("b")
	teacher.holds("a", "b")
	reply{t: t, status: 1, body: log.String()}.has(1, "password").lacks("hunter2")
}
