package server

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/csv"
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minio/highwayhash"
)

// The release 32854b7 held a running and an ended class, inside the program and on an outside NATS, and was killed.
// classes.json has what it answered just before.
type releasedClass struct {
	Code, Key, Results string
	Students           []string
	Ended              bool
	Revision           int
}

// unpackClasses puts the files where NATS left them.
func unpackClasses(t *testing.T, fixture, storeDir string) (classes []releasedClass) {
	stream := filepath.Join(storeDir, "jetstream", "$G", "streams", "MARGINALIA_CLASS")
	check(t, os.MkdirAll(filepath.Join(stream, "msgs"), 0o700))
	for _, name := range []string{"meta.inf", "meta.sum", "msgs/1.blk", "classes.json"} {
		content, err := os.ReadFile(filepath.Join("testdata", "classes-32854b7", fixture, filepath.Base(name)))
		check(t, err)
		switch name {
		case "classes.json":
			check(t, json.Unmarshal(content, &classes))
			continue
		case "msgs/1.blk":
			moveToYesterday(content)
		}
		check(t, os.WriteFile(filepath.Join(stream, name), content, 0o600))
	}
	return classes
}

// moveToYesterday changes the dates in NATS's records, and their checksums, since classes expire.
func moveToYesterday(block []byte) {
	key, numbers := sha256.Sum256([]byte("MARGINALIA_CLASS-1")), binary.LittleEndian
	yesterday, started := time.Now().Add(-24*time.Hour).UTC(), regexp.MustCompile(`"started":"\d+-\d+-\d+`)
	for len(block) > 0 {
		length, hasHeaders := numbers.Uint32(block)<<1>>1, numbers.Uint32(block)>>31
		record, subjectEnd := block[:length-8], 22+uint32(numbers.Uint16(block[20:]))
		numbers.PutUint64(record[12:], uint64(yesterday.UnixNano()))
		copy(record, started.ReplaceAll(record, []byte(`"started":"`+yesterday.Format(time.DateOnly))))
		hashed := slices.Concat(record[4:20], record[22:subjectEnd], record[subjectEnd+4*hasHeaders:])
		numbers.PutUint64(block[length-8:], highwayhash.Sum64(hashed, key[:]))
		block = block[length:]
	}
}

// resultRows reads each row of the results by the names of its columns, without the empty ones.
func resultRows(t *testing.T, text string) (rows []map[string]string) {
	records, err := csv.NewReader(bytes.NewBufferString(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	check(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, value := range record {
			if value != "" {
				row[records[0][i]] = value
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func opensWhole(site testSite, class releasedClass) {
	t, teacher := site.t, person{site, class.Code, class.Key}
	var opened releasedClass
	teacher.does("open", "{}").has(http.StatusOK, "Lines, edited", `"slide":["poll"]`, "BECAUSE").into(&opened)
	var summary struct{ Ended bool }
	teacher.does("summary", "{}").into(&summary)
	if summary.Ended != class.Ended || opened.Revision != class.Revision {
		t.Errorf("%s opens as %+v", class.Key, opened)
	}
	got, want := resultRows(t, teacher.does("results", "{}").body), resultRows(t, class.Results)
	if !slices.EqualFunc(got, want, maps.Equal) {
		t.Errorf("the results are\n%v, want\n%v", got, want)
	}
	teacher.board("poll").has(http.StatusOK, `data-answered="3"`, `data-count="2"`, "BECAUSE")
	person{site, class.Code, class.Students[1]}.listen().hears("work", "Answer 1, é")
}

func carriesOn(site testSite, class releasedClass) {
	teacher := person{site, class.Code, class.Key}
	teacher.answer("New")
	teacher.board("why").has(http.StatusOK, `data-answered="4"`)
	teacher.does("notebook", `{"notebook": %s}`, classNotebook)
	var opened releasedClass
	if teacher.does("open", "{}").into(&opened); opened.Revision <= class.Revision {
		site.t.Errorf("the revision went from %d to %d", class.Revision, opened.Revision)
	}
}

func TestTheClassesOfTheSecondReleaseOpenWhole(t *testing.T) {
	dir := t.TempDir()
	classes := unpackClasses(t, "inside", filepath.Join(dir, "classes"))
	for range 2 { // as they were left, and after the move to streams of their own
		site := openSite(t, Config{DataDir: dir})
		opensWhole(site, classes[0])
		opensWhole(site, classes[1])
		dir = copyOf(t, dir)
	}
	carriesOn(openSite(t, Config{DataDir: dir}), classes[0])

	dir = t.TempDir()
	classes = unpackClasses(t, "outside", dir)
	_, port := outsideNATS(t, dir, -1, "hunter2")
	site := siteOnNATS(t, port, new(logBook))
	opensWhole(site, classes[0])
	opensWhole(site, classes[1])
	carriesOn(site, classes[0])
}
