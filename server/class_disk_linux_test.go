package server

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"marginalia/server/internal/classroom/room"
)

// throughAFullDisk has a disk fill up twice in the middle of a class. It returns the answers that were acknowledged.
func throughAFullDisk(teacher person, log *logBook, fill, free func()) (given []string) {
	t, other := teacher.t, startClassOn(teacher.testSite, classNotebook)
	phone := teacher.newStudent().listen()
	for round := range 2 {
		var students []person
		for range 12 {
			students = append(students, teacher.newStudent())
		}
		fill()
		// The last page of a file may have room for a few more.
		var refusal reply
		var late person
		var text string
		for i := 0; refusal.status/100 != 5; i++ {
			late, text = students[i], fmt.Sprintf("%d %02d %s", round, i, strings.Repeat("x", 900))
			if refusal = late.say("work", `{"cell": "why", "guess": %q}`, text); refusal.status == http.StatusOK {
				given = append(given, text)
			}
		}
		refusal.refuses(http.StatusServiceUnavailable, room.CodeUnreachable, "disk is full").lacks("nats")
		late.say("work", `{"cell": "why", "guess": %q}`, text).has(http.StatusServiceUnavailable, "disk is full")
		stranger(teacher.testSite, "").start(classNotebook).has(http.StatusServiceUnavailable, "disk is full")
		teacher.holds(given...)

		free()
		late.insist("work", fmt.Sprintf(`{"cell": "why", "guess": %q}`, text)).has(http.StatusOK)
		given = append(given, text)
		teacher.holds(given...)
		other.answer(fmt.Sprint(round))
		startClassOn(teacher.testSite, classNotebook)
	}
	other.holds("0", "1")
	teacher.does("decide", `{"slide": ["fit"]}`)
	phone.hears("frame/fit", "data-point")
	reply{t: t, status: 1, body: log.String()}.has(1, "disk is full").lacks(teacher.code)
	return given
}

func serveCommand(dir string, before ...string) *exec.Cmd {
	words := slices.Concat(before, os.Args[:1])
	server := exec.Command(words[0], words[1:]...)
	server.Env = append(os.Environ(), "MARGINALIA_TEST_SERVE="+dir, "MARGINALIA_TEST_ADDR=127.0.0.1:0")
	return server
}

// A limit on the size of files cuts a write short as a full disk does, and needs no privileges.
func TestClassesCarryOnAfterWritesHaveFailed(t *testing.T) {
	dir := t.TempDir()
	server := serveCommand(dir)
	log := startProcess(t, server)
	teacher := startClassOn(announced(t, log), classNotebook)
	var usual unix.Rlimit
	check(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
	limit := func(size uint64) {
		check(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: usual.Max}, nil))
	}
	given := throughAFullDisk(teacher, log, func() {
		file, err := os.Stat(fileOf(dir, teacher, "msgs/1.blk"))
		check(t, err)
		limit(uint64(file.Size()) + 1500)
	}, func() { limit(usual.Cur) })
	kill(server)
	teacher.on(openSite(t, Config{DataDir: dir})).holds(given...)
}

func TestClassesCarryOnAfterAFullDisk(t *testing.T) {
	dir := t.TempDir()
	onSmallDisk := func(then string) *exec.Cmd {
		command := serveCommand(dir, "sh", "-c", `mount -t tmpfs -o size=2m none "$MARGINALIA_TEST_SERVE" && `+then)
		command.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		return command
	}
	if out, err := onSmallDisk("true").CombinedOutput(); err != nil {
		t.Skipf("this needs a user namespace in which to mount a small disk: %v %s", err, out)
	}
	server := onSmallDisk(`exec "$0"`)
	log := startProcess(t, server)
	teacher := startClassOn(announced(t, log), classNotebook)
	seen := fmt.Sprint("/proc/", server.Process.Pid, "/root", dir)
	given := throughAFullDisk(teacher, log, func() {
		if os.WriteFile(seen+"/filler", make([]byte, 2<<20), 0o600) == nil {
			t.Fatal("the disk did not fill")
		}
	}, func() { check(t, os.Remove(seen+"/filler")) })
	teacher.on(openSite(t, Config{DataDir: copyOf(t, seen)})).holds(given...)
}
