//go:build !light

package reader

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"marginalia/models/internal/spelling"
)

var (
	formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]hms][^\]]*\]|[\\_*].|(?i:general)`)
	formatOfDate  = regexp.MustCompile(`(?i)[yd]|mmm`)
	formatOfTime  = regexp.MustCompile(`(?i)[hs]`)
)

// cellStyles says of each style whether it shows a number as a date or a time.
func cellStyles(book *excelize.File) (styles []cellStyle) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = formatLiteral.ReplaceAllString(format.FormatCode, "")
		}
	}
	for _, style := range book.Styles.CellXfs.Xf {
		id := 0
		if style.NumFmtID != nil {
			id = *style.NumFmtID
		}
		switch code, ok := custom[id]; {
		case !ok:
			styles = append(styles, builtInStyle(id))
		case formatOfDate.MatchString(code):
			styles = append(styles, dateStyle)
		case formatOfTime.MatchString(code):
			styles = append(styles, timeStyle)
		default:
			styles = append(styles, plainStyle)
		}
	}
	return styles
}

// builtInStyle knows the format numbers of ECMA-376, the East Asian ones included.
func builtInStyle(id int) cellStyle {
	switch {
	case 14 <= id && id <= 17, id == 22, 27 <= id && id <= 31, id == 36, 50 <= id && id <= 58:
		return dateStyle
	case 18 <= id && id <= 21, 32 <= id && id <= 35, 45 <= id && id <= 47:
		return timeStyle
	}
	return plainStyle
}

// spell writes a stored value as a CSV file would hold it.
func (s cellStyle) spell(stored string, from1904 bool) string {
	const lastDay, longestDuration, millisecondsADay = 2958465, 10_000, 24 * 3600 * 1000
	days, err := strconv.ParseFloat(stored, 64)
	switch {
	case s == textStyle && err == nil && spelling.Number(stored).Ambiguous():
		// The text 1.250 may be a thousand and more. With a sign, it does not pass for a stored number.
		return strings.NewReplacer("++", "+", "+-", "−").Replace("+" + stored)
	case s == plainStyle || s == textStyle || err != nil || !(math.Abs(days) <= lastDay):
		return stored
	case s == booleanStyle:
		return strings.ToUpper(strconv.FormatBool(days != 0))
	case s == timeStyle && days < longestDuration:
		return spelling.FormatClock(math.Round(days*millisecondsADay) / 1000 / 3600)
	}
	// excelize.ExcelDateToTime refuses the negative days that stand for dates before 1900.
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if 1 <= days && days < 60 { // Excel counts a 29 February 1900
		days++
	}
	whole := math.Floor(days)
	t := epoch.AddDate(0, 0, int(whole)).Add(time.Duration(math.Round((days-whole)*24*3600)) * time.Second)
	return strings.TrimSuffix(t.Format(time.DateTime), " 00:00:00")
}
