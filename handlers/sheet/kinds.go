package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/figure"
	"tasuki/db/fold"
	"tasuki/db/forms"
)

// This file guesses what kind of question a column answers, from its heading and its values.

const unitWords = `[千万]?円|百万円|個|台|枚|本|冊|箱|件|名|人|部|点|式|回|泊|日|時間|分|kg|km|cm|mm|m|g|l|%|yen|jpy|usd|pcs|hours|days`

var (
	// These match folded headings.
	codeHeading = regexp.MustCompile(`番号|コード|電話|携帯|内線|郵便|〒|型番|品番|口座|年度$|連絡先|#|phone|postal|` +
		`(?:^|[^a-z])(?:no|id|tel|fax|zip|ext)$|code$|(?:staff|employee|order|serial|account)(?:no|id|number)$`)
	nameHeading     = regexp.MustCompile(`名$|名称|名前|品目|商品|物品|item|name|product`)
	dateHeading     = regexp.MustCompile(`日$|日付|日時|期限|納期|date`)
	moneyHeading    = regexp.MustCompile(`額|単価|価格|料金?$|費用?$|代金?$|[小合]計|税[込抜]|予算`)
	supplierHeading = regexp.MustCompile(`発注先|注文先|仕入れ?先|購入先|業者|supplier|vendor`)
	receiverHeading = regexp.MustCompile(`実費|発注日|納品日|検収|actualcost`)

	// unitAside matches the end of 金額(円) and of 金額(税込・千円).
	unitAside = regexp.MustCompile(`(?i)\s*[(\[]([^()\[\]]*[・,、:\s])?(` + unitWords + `)[)\]]$`)
	unitAfter = regexp.MustCompile(`(?i)\d\s*(` + unitWords + `)$`)
	unitNote  = regexp.MustCompile(`単位:?([千万]?円|百万円)`)
	// codeValue has a leading zero, which a number would lose, or more bare digits than an amount has.
	codeValue = regexp.MustCompile(`^(?:0\d+|\d{11,})$`)
)

const (
	// sampled is how many of a column's values its kind is guessed from.
	sampled = 1_000
	// fewChoices is the most different values that are taken for choices.
	fewChoices = 12
)

// notedUnit finds the note 単位：千円 in a row.
func notedUnit(r row) string {
	if found := unitNote.FindStringSubmatch(foldCell(r.excerpt())); found != nil {
		return found[1]
	}
	return ""
}

// mostly allows for the 未定 and 約5千 of a column that was kept by hand.
func mostly(values []string, fits func(string) bool) bool {
	count := 0
	for _, value := range values {
		if fits(value) {
			count++
		}
	}
	return count*2 > len(values)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func (s *Sheet) questionFor(column int, department db.DepartmentID) forms.Question {
	heading, all := s.Headings[column], s.values(column)
	key := headingKey(heading)
	values := slices.DeleteFunc(slices.Clone(all[:min(len(all), sampled)]), isBlankMark)
	unit := s.unitOf(column, values)
	isNumber := func(text string) bool { _, err := figure.Parse(text, unit); return err == nil }
	isPerson := func(text string) bool { _, found := s.dir.Identify(text, department); return found }
	isCode := func(text string) bool { return codeValue.MatchString(fold.Normal(text)) }
	isLong := func(text string) bool {
		return strings.Contains(text, "\n") || utf8.RuneCountInString(text) > db.MaxChoice
	}
	isDate := func(text string) bool { return fullDate(text) != 0 || looksLikeDate(text) }
	money, supplier := moneyHeading.MatchString(key), supplierHeading.MatchString(key)

	q := forms.Question{Label: heading, Kind: db.KindLine, Unit: unit}
	q.Receiver = supplier || receiverHeading.MatchString(key)
	switch {
	case dateHeading.MatchString(key) && (len(values) == 0 || mostly(values, isDate)):
		q.Kind = db.KindDate
	case codeHeading.MatchString(key), !money && slices.ContainsFunc(all, isCode):
	case mostly(values, isNumber), money && mostly(values, hasDigit), len(values) == 0 && unit != "":
		q.Kind, q.Label = db.KindNumber, withoutUnit(heading)
	case mostly(values, func(text string) bool { return fullDate(text) != 0 }):
		q.Kind = db.KindDate
	case s.Proposed[column] == FieldRemarks, slices.ContainsFunc(all, isLong):
		q.Kind = db.KindText
	case nameHeading.MatchString(key), supplier: // the next one may well be new
	case mostly(values, isPerson):
		q.Kind = db.KindPerson
	case s.hasFewValues(column, len(all)):
		q.Kind = db.KindChoice
	}
	return q
}

// hasFewValues reports whether a column repeats a few values, or is headed as a category.
func (s *Sheet) hasFewValues(column, filled int) bool {
	different := len(s.ChoicesIn(column, db.KindChoice))
	repeats := different*2 <= filled || s.Proposed[column] == FieldLabels
	return 0 < different && different <= fewChoices && repeats
}

// withoutUnit takes off an aside that says nothing else.
func withoutUnit(heading string) string {
	found := unitAside.FindStringSubmatch(fold.Normal(heading))
	at := strings.LastIndexAny(heading, "(（[［")
	if found == nil || found[1] != "" || at <= 0 {
		return heading
	}
	return strings.TrimSpace(heading[:at])
}

// unitOf is the unit that a column's heading gives, or the note below it, or its values. Money is otherwise in yen.
func (s *Sheet) unitOf(column int, values []string) string {
	for _, text := range []string{s.Headings[column], s.units.at(column)} {
		if found := unitAside.FindStringSubmatch(fold.Normal(text)); found != nil {
			return found[2]
		}
	}
	counts, commonest := map[string]int{}, ""
	for _, value := range values {
		value, unit := fold.Normal(db.Clip(value, db.MaxName)), ""
		if found := unitAfter.FindStringSubmatch(value); found != nil {
			unit = found[1]
		}
		if strings.ContainsAny(value, `¥\`) || strings.HasSuffix(unit, "円") {
			unit = "円" // 5万円 is a number of yen
		}
		counts[unit]++
		if unit != "" && (commonest == "" || counts[unit] > counts[commonest]) {
			commonest = unit
		}
	}
	if withUnit := len(values) - counts[""]; counts[commonest] < withUnit && counts[commonest]*2 <= len(values) {
		commonest = "" // among 2個 and 1箱, a bare 3 is neither
	}
	if moneyHeading.MatchString(headingKey(s.Headings[column])) {
		return cmp.Or(s.moneyUnit, commonest, "円")
	}
	return commonest
}
