package reader

import (
	"slices"
	"strings"

	"marginalia/models/internal/spelling"
	"marginalia/models/lists"
)

// MaxFileSize is the most bytes that Read accepts.
const MaxFileSize = 20 << 20

// Options say what to take from a file. With the zero value, Read chooses.
//
// An item of a list may hold several, with commas between. A nil list is left to Read, and an empty item means none.
type Options struct {
	// X, Y and Class give a column by its name, or else by its position from 1.
	X, Y, Class string
	// Name gives the column of the rows' names in the same way, Inputs the further inputs or "all", and Sheet a sheet.
	Name, Sheet string
	Inputs      []string
	// Where lists filters such as "year>2007".
	Where []string
	// Like is what to choose where nothing is asked for, if the file has it.
	Like Like
	// Whole keeps every column that fits in the table, and not only those that are chosen.
	Whole bool
	// Classes are the classes to keep.
	Classes []string
	// Positive and Negative pick two classes; one alone stands against the rest.
	Positive, Negative string
	// WantClass takes the likeliest class column, where otherwise only an obvious
	// one is taken. NoClass never chooses one.
	WantClass, NoClass bool
	// Decimal is "point" or "comma", and DateOrder "dmy" or "mdy". Left empty,
	// they are worked out from the file, with a warning if it leaves them open.
	Decimal, DateOrder string
	// Encoding is a WHATWG label. Text is otherwise UTF-8, and a byte-order mark overrules both.
	Encoding string
	// Header is the number of the line that names the columns, or "none".
	Header string
	// Across reads each row as a column, even where the table does not look as if it ran across.
	Across bool
	// Log lists the axes, "x" and "y", to read on a log scale.
	Log []string
	// Overrule lists codes of Overrulable.
	Overrule []string
	// Sample draws models.MaxPoints rows with Seed from a longer table, which is otherwise refused.
	Sample bool
	Seed   uint64

	thisYear int  // for tests; 0 asks the clock
	unseen   bool // see ReadUnseen
}

// Like describes other points, which a file may be meant to join, by the labels of their axes and inputs.
type Like struct {
	X, Y            string
	XLog, YLog      bool
	Inputs, Classes []string
}

// An Assumption is one that Read may make of a file. It then says so in a warning with this code.
type Assumption struct {
	Code string
	// Instead says what overruling it does.
	Instead string
}

const (
	readAcross       = "across"
	readDittos       = "ditto"
	readSummaries    = "summary_rows"
	readPlaceholders = "placeholder"
	readSimilar      = "similar_classes"
	readNAClass      = "na_class"
	readSeasons      = "season"
	readCompact      = "compact_date"
	readShortYears   = "short_year"
	readTimes        = "time"
	readMidnight     = "midnight"
	readNoon         = "noon"
	readHiddenRows   = "hidden_rows"
	readMinutes      = "minutes"
	readDays         = "no_year"
	readScales       = "thousands"
	// These say that something suspect was kept as it stands.
	keptRows   = "suspect_rows"
	keptValues = "suspect_values"
	keptTimes  = "suspect_times"
)

// Overrulable lists the assumptions that Options.Overrule can reverse.
func Overrulable() []Assumption {
	return []Assumption{
		{readAcross, "Read the table downward"},
		{readDittos, "Keep ditto marks as written"},
		{readSummaries, "Keep summary rows as points"},
		{keptRows, "Leave such rows out"},
		{readPlaceholders, "Read codes such as −999 as numbers"},
		{keptValues, "Read such codes as missing"},
		{readScales, "Do not read K, M and B as thousands, millions and billions"},
		{readSimilar, "Keep classes apart that differ in letter case"},
		{readNAClass, "Read NA as a missing class"},
		{readSeasons, "Read 2005-06 as a month"},
		{readCompact, "Read 202010 and 20201001 as numbers"},
		{readShortYears, "Put two-digit years in the other century"},
		{readTimes, "Read 3:45 as minutes and seconds"},
		{readMinutes, "Read 24:30 as hours and minutes"},
		{readDays, "Read Mar 10 as March 2010"},
		{keptTimes, "Let the times run on"},
		{readMidnight, "Read 0:30 as the start of the day"},
		{readNoon, "Read 1:30 as before 12:30"},
		{readHiddenRows, "Leave out hidden rows"},
	}
}

// CanOverrule says whether a warning's code is among Overrulable.
func CanOverrule(code string) bool {
	return slices.ContainsFunc(Overrulable(), func(a Assumption) bool { return a.Code == code })
}

// Overrules says whether the assumption with this code is to be reversed.
func (o Options) Overrules(code string) bool { return slices.Contains(items(o.Overrule, nil), code) }

// items splits a list's entries at their commas, but for one that is a name as it stands.
func items(list, names []string) (split []string) {
	for _, entry := range list {
		parts := strings.Split(entry, ",")
		if slices.Contains(names, entry) {
			parts = []string{entry}
		}
		split = append(split, lists.Keep(lists.Map(parts, strings.TrimSpace), isFilled)...)
	}
	return split
}

// lookUp finds a column or sheet by its name, or else by its position from 1. It returns −1 for none.
func lookUp(names []string, wanted string) int {
	if i := spelling.MatchName(names, wanted); i >= 0 {
		return i
	}
	if position := spelling.Integer(strings.TrimSpace(wanted)); position >= 1 && position <= len(names) {
		return position - 1
	}
	return -1
}

// askedColumns lists the columns that were given for x, y and the class.
func (o Options) askedColumns() []string { return lists.Keep([]string{o.X, o.Y, o.Class}, isFilled) }

func (o Options) picksClasses() bool {
	return o.Positive != "" || o.Negative != "" || len(items(o.Classes, nil)) > 0
}

func (o Options) check() error {
	codes := lists.Map(Overrulable(), func(a Assumption) string { return a.Code })
	for _, c := range []struct {
		what           string
		given, allowed []string
	}{
		{"The decimal mark", []string{o.Decimal}, []string{"point", "comma"}},
		{"The order of a date", []string{o.DateOrder}, []string{"dmy", "mdy"}},
		{"An axis on a log scale", items(o.Log, nil), []string{"x", "y"}},
		{"A reading to overrule", items(o.Overrule, nil), codes},
	} {
		for _, given := range c.given {
			if last := len(c.allowed) - 1; given != "" && !slices.Contains(c.allowed, given) {
				return invalid("%s is %s or %s, not %s.", c.what, quoteList(c.allowed[:last]), quote(c.allowed[last]),
					quote(given))
			}
		}
	}
	if o.Header != "" && o.Header != noHeader && spelling.Integer(o.Header) < 1 {
		return invalid("The header is the number of a line, or %q, not %s.", noHeader, quote(o.Header))
	}
	return nil
}
