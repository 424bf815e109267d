package forms

import "tasuki/db"

func (w wording) cards() Form {
	reason := w.choose("reason", db.KindChoice, "区分/増刷/新規/記載内容の変更", "Reason/Reprint/First order/Details have changed")
	return Form{
		Pattern: Pattern{Title: w.say("名刺の発注", "Business cards"), LeadDays: 5},
		Guidance: w.say("名刺に載せるとおりにご記入ください。お届けまで 5 営業日ほどかかります。",
			"Write everything as it should appear on the card. Delivery takes about five business days."),
		Naming: w.say("名刺：{氏名}（{枚数} 枚）", "Business cards: {Name} ({Quantity})"),
		Design: Design{Questions: Questions{
			w.ask("name", db.KindLine, "氏名", "Name").required(),
			w.ask("romaji", db.KindLine, "ローマ字表記", "Name in Japanese").
				hinting(w.say("英語面が必要な場合にご記入ください。", "Only if you want a Japanese side.")),
			w.ask("position", db.KindLine, "部署・役職", "Department and job title").required(),
			w.ask("contact", db.KindText, "電話番号・メールアドレス", "Phone and email"),
			reason.required(),
			w.ask("changes", db.KindLine, "変更する箇所", "What has changed").required().onlyIf(reason.is(2)),
			w.ask("quantity", db.KindNumber, "枚数", "Quantity").in(w.say("枚", "cards")).required().
				hinting(w.say("100 枚単位でお願いします。", "In hundreds, please.")),
			w.ask("cost", db.KindNumber, "実費", "Cost").in(w.say("円", "yen")).receivers(),
		}},
	}
}

func (w wording) purchase() Form {
	return Form{
		Pattern: Pattern{Title: w.say("備品購入", "Purchase"), LeadDays: 5},
		Guidance: w.say("備品や消耗品の購入はこちらからお願いします。見積書があれば添付してください。",
			"Ask here for equipment and supplies. Attach a quotation if you have one."),
		Naming: w.say("備品購入：{品名}", "Purchase: {Item}"),
		Design: Design{
			Questions: Questions{
				w.ask("item", db.KindLine, "品名", "Item").required().
					hinting(w.say("型番や商品ページの URL は「内容」にご記入ください。", "Put a model number or a link in the details.")),
				w.ask("quantity", db.KindNumber, "数量", "Quantity").required(),
				w.ask("amount", db.KindNumber, "金額", "Amount").in(w.say("円", "yen")).required().
					hinting(w.say("税込の合計額です。概算でもかまいません。", "The total, with tax. An estimate will do.")),
				w.choose("category", db.KindChoice, "区分/消耗品/備品/書籍/ソフトウェア/その他",
					"Category/Supplies/Equipment/Books/Software/Other").required(),
				w.ask("purpose", db.KindLine, "用途", "Purpose"),
				w.ask("quotation", db.KindFile, "見積書", "Quotation"),
				w.ask("supplier", db.KindLine, "発注先", "Supplier").receivers().required(),
			},
			Approval: &Approval{Question: "amount", From: "50000"},
		},
	}
}

// newHire is not confidential. Its steps would be too, and so be hidden from all but each department's leads, while
// it is their members who do the work. The salary is optional instead, and of the steps only accounting's shows it.
func (w wording) newHire() Form {
	computer := w.choose("pc", db.KindChoice, "PC/要/不要", "Computer/Needed/Not needed")
	basics := []Key{"name", "reading", "start", "department"}
	return Form{
		Pattern: Pattern{Title: w.say("入社手続き", "New hire")},
		Guidance: w.say("入社日の 2 週間前までにご依頼ください。PC、給与、座席の準備は、各部署にまとめて手配します。",
			"Please ask two weeks before the start date. We arrange the computer, payroll and desk with each department."),
		Naming: w.say("入社手続き：{氏名}", "New hire: {Name}"),
		Design: Design{
			Questions: Questions{
				w.ask("name", db.KindLine, "氏名", "Name").required(),
				w.ask("reading", db.KindLine, "ふりがな", "Name in kana"),
				w.ask("start", db.KindDate, "入社日", "Start date").required(),
				w.ask("department", db.KindLine, "配属先", "Department"),
				w.choose("employment", db.KindChoice, "雇用形態/正社員/契約社員/パート・アルバイト/派遣",
					"Employment/Permanent/Fixed term/Part time/Agency"),
				w.ask("salary", db.KindNumber, "給与（月額）", "Monthly salary").in(w.say("円", "yen")).hinting(w.say(
					"この依頼を閲覧できる人と、給与を登録する部署に見えます。見せる人を絞るには「機密」にしてください。",
					"Seen by all who can see this request, and by payroll. Mark the request confidential to narrow that.")),
				computer.required(),
			},
			Steps: []Step{
				{
					Key: "computer", Title: w.say("PC とアカウントの準備：{氏名}", "Computer and accounts: {Name}"),
					Department: w.systems, From: "start", Days: -3, Shows: basics, When: computer.is(0),
				},
				{
					Key: "payroll", Title: w.say("給与の登録：{氏名}", "Add to payroll: {Name}"),
					Department: w.accounts, From: "start", Days: 3, Shows: append(basics, "employment", "salary"),
				},
				{
					Key: "desk", Title: w.say("座席と入館証の準備：{氏名}", "Desk and pass: {Name}"),
					Department: w.owner, From: "start", Days: -1, Shows: basics,
				},
			},
		},
	}
}

// leaver is not confidential, for newHire's reason, and so does not ask why the person leaves.
func (w wording) leaver() Form {
	return Form{
		Pattern: Pattern{Title: w.say("退職手続き", "Leaver")},
		Guidance: w.say("退職が社内に知らされてから、最終出社日の 2 週間前までにご依頼ください。退職の理由は書かないでください。",
			"Please ask once the leaving has been announced, two weeks before the last day. Do not give the reason."),
		Naming: w.say("退職手続き：{退職する人}", "Leaver: {Who is leaving}"),
		Design: Design{
			Questions: Questions{
				w.ask("person", db.KindPerson, "退職する人", "Who is leaving").required(),
				w.ask("last", db.KindDate, "最終出社日", "Last day at work").required(),
				w.ask("leaving", db.KindDate, "退職日", "Leaving date").required(),
				w.ask("successor", db.KindPerson, "メールとデータの引き継ぎ先", "Who takes over mail and files"),
				w.choose("lent", db.KindChoices, "貸与品/PC/携帯電話/入館証/鍵/法人カード/制服",
					"On loan/Computer/Phone/Pass/Keys/Company card/Uniform"),
			},
			Steps: []Step{
				{
					Key: "accounts", Title: w.say("アカウントの停止と機器の回収：{退職する人}", "Accounts and devices: {Who is leaving}"),
					Department: w.systems, From: "last", Days: 1, Shows: []Key{"person", "last", "successor", "lent"},
				},
				{
					Key: "payroll", Title: w.say("最終給与と経費の精算：{退職する人}", "Final pay and expenses: {Who is leaving}"),
					Department: w.accounts, From: "leaving", Days: 5, Shows: []Key{"person", "last", "leaving"},
				},
				{
					Key: "returns", Title: w.say("入館証と貸与品の回収：{退職する人}", "Pass and items on loan: {Who is leaving}"),
					Department: w.owner, From: "last", Shows: []Key{"person", "last", "lent"},
				},
			},
		},
	}
}

func (w wording) account() Form {
	change := w.choose("change", db.KindChoice, "区分/新規発行/権限の変更/停止", "Request/New account/Change of rights/Closure")
	systems := w.choose("systems", db.KindChoices, "対象のシステム/メール/共有フォルダ/VPN/勤怠/会計/その他",
		"Systems/Mail/Shared folders/VPN/Timekeeping/Accounting/Other")
	return Form{
		Pattern: Pattern{Title: w.say("アカウント申請", "Account"), LeadDays: 3},
		Guidance: w.say("アカウントの発行、権限の変更、停止を受け付けます。パスワードは書かないでください。",
			"Ask here to open, change or close an account. Never write a password."),
		Naming: w.say("アカウント（{区分}）：{利用する人}", "{Request}: {User}"),
		Design: Design{
			Questions: Questions{
				w.ask("user", db.KindLine, "利用する人", "User").required(),
				change.required(),
				systems.required(),
				w.ask("other", db.KindLine, "システム名", "Which system").required().onlyIf(systems.is(5)),
				w.ask("purpose", db.KindText, "用途と必要な権限", "Purpose and rights needed"),
				w.ask("issued", db.KindLine, "発行した ID", "ID issued").receivers().onlyIf(change.is(0)),
			},
			Approval: &Approval{},
		},
	}
}

// certificate is confidential, or the requester's colleagues would read of their mortgage. It has no steps,
// so a lead has only to name who is to issue it.
func (w wording) certificate() Form {
	kind := w.choose("kind", db.KindChoice, "証明書の種類/在職証明書/就労証明書/給与支払証明書/源泉徴収票の再発行",
		"Certificate/Certificate of employment/Certificate for childcare/Certificate of income/Withholding slip")
	delivery := w.choose("delivery", db.KindChoice, "受け取り方法/手渡し/社内便/自宅へ郵送", "Delivery/By hand/Internal mail/Post")
	return Form{
		Pattern: Pattern{Title: w.say("証明書の発行", "Certificate"), LeadDays: 5, Confidential: true},
		Guidance: w.say("発行まで 5 営業日ほどかかります。提出先が指定する様式があれば添付してください。",
			"It takes about five business days. If the recipient has a form of its own, attach it."),
		Naming: w.say("証明書の発行：{証明書の種類}", "{Certificate}"),
		Design: Design{Questions: Questions{
			kind.required(),
			w.ask("copies", db.KindNumber, "部数", "Copies").in(w.say("部", "")).required(),
			w.ask("recipient", db.KindLine, "提出先", "Who it is for").required().
				hinting(w.say("例：市役所、保育園、金融機関", "Such as the city office, a nursery or a bank.")),
			w.ask("layout", db.KindFile, "指定の様式", "Their form"),
			delivery.required(),
			w.ask("address", db.KindText, "送付先の住所", "Address").required().onlyIf(delivery.is(2)),
			w.ask("issued", db.KindDate, "発行日", "Issued on").receivers(),
		}},
	}
}
