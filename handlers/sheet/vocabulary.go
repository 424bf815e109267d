package sheet

import (
	"regexp"
	"slices"

	"tasuki/db"
)

// vocabulary lists the words by which people write each value of a type.
type vocabulary[T comparable] map[T]wordList

// ordinal is the prefix that keeps a drop-down list in order, as in 1.未着手 and ③完了.
var ordinal = regexp.MustCompile(`^\(?\d+\)?(\pL)`)

func (v vocabulary[T]) find(text string) (value T, found bool) {
	if len(text) > longestWord {
		return value, false
	}
	word := ordinal.ReplaceAllString(foldCell(text), "$1")
	for candidate, list := range v {
		if slices.Contains(list, word) {
			return candidate, true
		}
	}
	return value, false
}

const ticks = " ○ 〇 ◯ ● ◎ ✓ ✔ ☑ レ true "

var statusWords = vocabulary[db.Status]{
	db.StatusInbox:    words(`受付待ち 未受付 inbox`),
	db.StatusTodo:     words(`未着手 未対応 未完了 未処理 未済 未 新規 依頼中 受付 受付済 受付済み 0% ☐ false todo new open notstarted accepted`),
	db.StatusDoing:    words(`対応中 処理中 手配中 確認中 作業中 進行中 調査中 検討中 着手 着手済 inprogress doing started wip`),
	db.StatusWaiting:  words(`保留 保留中 回答待ち 返答待ち 確認待ち 承認待ち 待ち フィードバック onhold hold waiting pending blocked feedback`),
	db.StatusReturned: words(`差し戻し 差戻し 差戻 sentback returned`),
	db.StatusDone: words(`完了 済 済み 完 完了済 完了済み 対応済 対応済み 対応完了 処理済 処理済み 解決 終了 クローズ 100%
		done closed resolved completed complete finished` + ticks),
	db.StatusDeclined:  words(`却下 否認 対応不可 declined rejected`),
	db.StatusWithdrawn: words(`取り下げ 取下げ 取下 中止 取消 取消し 取り消し キャンセル withdrawn cancelled canceled`),
}

var priorityWords = vocabulary[db.Priority]{
	db.PriorityUrgent: words(`至急 大至急 緊急 最優先 最高 今すぐ 急いで urgent immediate critical highest`),
	db.PriorityHigh:   words(`高 高い 高め 急ぎ high`),
	db.PriorityNormal: words(`通常 中 普通 標準 normal medium`),
	db.PriorityLow:    words(`低 低い 低め low lowest`),
}

const (
	yes = ticks + "はい あり 有 1 yes y "
	no  = " × ✕ ☐ いいえ 無 0 no n false "
)

var (
	confidentialWords = vocabulary[bool]{
		true:  words(yes + "機密 非公開 社外秘 部外秘 秘 confidential private"),
		false: words(no + "公開 通常 一般 public"),
	}
	leadWords = vocabulary[bool]{
		true:  words(yes + "リーダー 責任者 lead leader"),
		false: words(no + "一般 メンバー member"),
	}
	adminWords = vocabulary[bool]{
		true:  words(yes + "管理者 admin administrator"),
		false: words(no + "一般 メンバー member user"),
	}
)
