package score

import (
	"slices"
	"strings"
	"testing"

	"tasuki/db"
)

func TestALikeOutweighsAnOpenAndEachGivesItsOwnReason(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{
		Liked:  vectorsOf(m, Text{Title: "台風の進路"}),
		Opened: vectorsOf(m, titled("円相場の行方", "円相場と株価", "地図の歴史")...),
	})
	checkOrder(t, p.Rank(candidatesOf(m, news...)), 1, 0)
	if !slices.Equal(p.Habits(), []string{"円相場"}) || !slices.Contains(p.Interests(), "台風") {
		t.Errorf("habits %q among %q", p.Habits(), p.Interests())
	}
	others := titled("野球", "将棋", "料理", "映画", "登山", "音楽")
	for text, want := range map[string]Reason{"台風上陸": ReasonSimilar, "株価": ReasonOpened} {
		best := p.Rank(candidatesOf(m, append(others, Text{Title: text})...))[0]
		if best != (Placed{len(others), want}) {
			t.Errorf("%s is placed as %v", text, best)
		}
	}
}

func TestADismissalOutweighsAnOpenHoweverManyThereAre(t *testing.T) {
	m := Fit(nil)
	for _, count := range []int{0, 3, 150} {
		p := m.Profile(Taste{
			Opened:    append(vectorsOf(m, news[0]), slices.Repeat(vectorsOf(m, news[1]), count/3)...),
			Dismissed: append(vectorsOf(m, news[0]), slices.Repeat(vectorsOf(m, news[2]), count)...),
		})
		order := orderOf(p.Rank(candidatesOf(m, news...)))
		if slices.Index(order, 0) < slices.Index(order, 4) {
			t.Errorf("with %d more dismissals the order is %v", count, order)
		}
	}
}

func TestAnArticleThatWasPassedOverSinks(t *testing.T) {
	checkOrder(t, Fit(nil).Profile(Taste{}).Rank([]Candidate{{PassedOver: 9}, {PassedOver: 2}, {}}), 2, 1, 0)
}

func TestTheSubjectThatLikesShareComesBeforeTheirCompanies(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Liked: vectorsOf(m,
		Text{Title: "ヒバリ銀行、不正送金を防ぐ", Summary: "ヒバリ銀行は新しいセキュリティを取り入れた。ヒバリ銀行の窓口で。"},
		Text{Title: "ヒバリ銀行、社員の訓練を始める", Summary: "ヒバリ銀行はサイバーセキュリティの訓練を行う。"},
		Text{Title: "ツバメ電機、工場を守る", Summary: "ツバメ電機はセキュリティホールを塞いだ。ツバメ電機の工場で。"},
	)})
	if p.Interests()[0] != "セキュリティ" {
		t.Errorf("interests %q", p.Interests())
	}
}

func TestSubjectsAreCommonVariedAndNoCompanies(t *testing.T) {
	var texts []Text
	subjects := strings.Fields("物流 税制 防災 採用 半導体 クラウド 介護 決算 健康診断 電力 農業 観光")
	for i, subject := range subjects {
		for source := range db.SourceID(3) {
			texts = append(texts, Text{Title: "ヒバリ商事、" + subject + "のいま", Source: source})
		}
		texts = append(texts, Text{Title: "Word" + string(rune('A'+i)) + "のいま"})
	}
	texts = append(texts, titled("物流倉庫のいま", "物流倉庫のこれから")...)
	got := Subjects(candidatesOf(Fit(nil), texts...), 12)
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(subjects))) {
		t.Errorf("subjects %q", got)
	}
	if got := Subjects(nil, 12); got != nil {
		t.Errorf("subjects %q of nothing", got)
	}
}
