package score

import (
	"slices"
	"testing"
)

func TestASubjectThatOnlyCompoundsShareIsLearntFirstAndExplains(t *testing.T) {
	m := Fit(titled("セキュリティの話", "セキュリティを学ぶ"))
	for _, c := range []struct{ subject, one, other string }{
		{"量子", "量子技術", "量子コンピュータ"},
		{"セキュリティ", "セキュリティ対策", "サイバーセキュリティ"},
		{"セキュリティ", "セキュリティホール", "サイバーセキュリティ"},
		{"AI", "生成AI", "フィジカルAI"},
	} {
		p := m.Profile(Taste{Liked: vectorsOf(m,
			Text{Title: "ヒバリ銀行、" + c.one + "に力を入れる", Summary: "ヒバリ銀行は窓口を改める。"},
			Text{Title: "ヒバリ銀行、" + c.other + "を学ぶ", Summary: "ヒバリ銀行の社員が集まった。"},
		)})
		placed := p.Rank(candidatesOf(m, titled("台風が上陸", c.one+"のいま")...))
		if p.Interests()[0] != c.subject || placed[0] != (Placed{1, 0}) {
			t.Errorf("%s: interests %q, placed %v", c.subject, p.Interests(), placed)
		}
	}
}

func TestNoPieceIsLearntThatIsNoWordOrSaysNothingMore(t *testing.T) {
	m := Fit(nil)
	for piece, titles := range map[string][]string{
		"量子":   {"量子技術のいま", "量子技術の先へ"},
		"ティング": {"マーケティングのいま", "コンピューティングの先へ"},
		"半導":   {"半導体工場のいま", "半導体不足の先へ"},
		"商事":   {"山田商事、海へ", "佐藤商事、山へ"},
	} {
		if got := m.Profile(Taste{Liked: vectorsOf(m, titled(titles...)...)}).Interests(); slices.Contains(got, piece) {
			t.Errorf("%s is among %q", piece, got)
		}
	}
}
