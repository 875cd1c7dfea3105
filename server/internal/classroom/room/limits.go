package room

import (
	"context"
	"errors"
	"time"

	"marginalia/models"
	"marginalia/server/internal/classroom/storage"
)

// Limits on rooms. docs/deploying.md states them.
const (
	// DefaultQuota bounds the space of all rooms, and each counts for roomSpace more than it holds.
	DefaultQuota, roomSpace = 4 << 30, 1 << 20
	MaxStudents             = 600
	// Lifetime runs from a room's start until it is deleted.
	Lifetime = storage.Lifetime
	// MaxNotebookBytes lets the teacher's and the students' notebooks share one message of NATS's default 1 MiB.
	MaxNotebookBytes = 500_000
	// MaxWorkBytes bounds all that the students of one room have given.
	MaxWorkBytes = 8 << 20
	// MaxGuessLength counts characters.
	MaxGuessLength = 1000
	// MaxPointsEach is the most points that a teacher can ask of each student.
	MaxPointsEach = 10
	// MaxSlideCells is the most cells on one slide.
	MaxSlideCells = 8

	// emptyRoomGrace is how long a room that nobody has joined keeps its place when there is no space.
	emptyRoomGrace = time.Hour
	// maxChoices bounds the typed answers picked, and the points removed, for one cell.
	maxChoices = 1000
)

// Messages a second from one person to one server, and how many may come at once.
const (
	studentRate, studentBurst = 5, 40
	teacherRate, teacherBurst = 30, 100
)

// Codes of this package's refusals.
const (
	CodeNoRoom  = "no_class"
	CodeRefused = "class_refused"
	CodeRemoved = "seat_removed"
	CodeTooFast = "too_fast"
	// CodeUnreachable is temporary: the same request may succeed in a moment.
	CodeUnreachable = "class_unreachable"
)

// ErrNoRoom answers an unknown code, and a wrong key.
var ErrNoRoom = models.Errorf(CodeNoRoom, "No class has this code. Check it against the screen.")

// ErrRemoved refuses a student whose seat the teacher has removed.
var ErrRemoved = models.Errorf(CodeRemoved, "The teacher has removed your seat, and your answers with it.")

var (
	errSharedFolder = refuse("Another copy of Marginalia is using this data folder, and copies can hold a class " +
		"only through an outside NATS server. Start them with --nats, or stop the other copy.")
	errStoreTaken = models.Errorf(CodeUnreachable, "Another copy of Marginalia holds this data folder’s classes. "+
		"Stop one copy, or start both with --nats.")
	errNoSpace = refuse("This server has no space left for classes. Each is deleted after %.0f days. "+
		"Delete one that you no longer need, or have its owner raise --class-quota.", Lifetime.Hours()/24)
	errFull    = refuse("This class is full: it holds %d students.", MaxStudents)
	errEnded   = refuse("This class has ended.")
	errLocked  = refuse("The teacher has closed the door of this class.")
	errTooFast = models.Errorf(CodeTooFast, "That is too many messages at once. Wait a moment.")
)

func refuse(format string, args ...any) error { return models.Errorf(CodeRefused, format, args...) }

func invalid(format string, args ...any) error {
	return models.Errorf(models.CodeInvalid, format, args...)
}

// explain turns a failure of NATS or the disk into a refusal that names the cause, and logs that.
func (rs *Rooms) explain(err error) error {
	_, known := errors.AsType[*models.Error](err)
	switch {
	case known, err == nil, errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, storage.ErrSharedFolder):
		return errSharedFolder
	case errors.Is(err, storage.ErrFolderTaken):
		return errStoreTaken
	case errors.Is(err, errAstray), rs.ctx.Err() != nil:
		return models.Errorf(CodeUnreachable, "The server is opening this class again. Try again in a moment.")
	}
	message, cause := rs.storage.Explain(err)
	rs.logOnce(message, cause)
	return models.Errorf(CodeUnreachable, "%s", message)
}

// logOnce logs each failure once a minute, however many phones meet it.
func (rs *Rooms) logOnce(failure string, cause error) {
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	if time.Since(rs.logged[failure]) > time.Minute {
		rs.logged[failure] = time.Now()
		rs.log.Error(failure, "error", storage.Scrub(cause))
	}
}
