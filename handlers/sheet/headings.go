package sheet

import "tasuki/db"

// knownColumn is a field with the headings that it goes by, folded, the most telling first.
type knownColumn struct {
	field    Field
	label    db.MessageKey
	headings wordList
}

// endHeadings stand over the day that work ended in some sheets, and over the day that it should in others.
var endHeadings = words(`終了日 終了 終了日時 enddate end finish finishdate`)

// knownColumns are matched in order, so a heading listed twice falls to the later field only when the
// earlier has found a better one: 期限 is the wanted date, but beside 希望納期 it is the due date.
var knownColumns = map[Kind][]knownColumn{
	Tasks: {
		{FieldNumber, "sheet.field.number", words(`番号 no 管理番号 受付番号 依頼番号 課題番号 管理no 受付no 依頼no 項番 連番 通番
			number # id キー key issuekey ticket`)},
		{FieldTitle, "sheet.field.title", words(`件名 タイトル 課題名 題名 依頼件名 依頼名 案件名 タスク名 作業名 表題 タスク 課題 依頼事項 概要
			title subject summary taskname task request`)},
		{FieldBody, "sheet.field.body", words(`依頼内容 内容 詳細 課題詳細 課題内容 依頼詳細 作業内容 問い合わせ内容 問合せ内容 本文 説明
			description body details detail requestdetails content`)},
		{FieldStatus, "sheet.field.status", words(`ステータス 状況 対応状況 状態 進捗状況 進捗 完了 status state progress`)},
		{FieldPriority, "sheet.field.priority", words(`優先度 緊急度 優先順位 重要度 priority urgency`)},
		{FieldLabels, "sheet.field.labels", words(`ラベル 区分 分類 依頼区分 種別 種類 カテゴリ カテゴリー タグ トラッカー
			labels label category tags tag tracker type`)},
		{FieldConfidential, "sheet.field.confidential", words(`機密 機密区分 機密扱い 非公開 プライベート 社外秘 部外秘 秘
			confidential private isprivate`)},
		{FieldFrom, "sheet.field.from", words(`依頼部署 依頼元部署 依頼者部署 依頼者所属 依頼部門 起票部署 申請部署 依頼元 所属 所属部署 部署 部署名
			requestingdepartment fromdepartment requesterdepartment from department dept`)},
		{FieldRequester, "sheet.field.requester", words(`依頼者 依頼者名 依頼者氏名 依頼元氏名 依頼元担当者 依頼元担当 依頼氏名 起票者 申請者 記入者 作成者
			登録者 報告者 氏名 名前 お名前 requester requestor requestedby requestername author reporter createdby`)},
		{FieldTo, "sheet.field.to", words(`依頼先 依頼先部署 担当部署 担当部門 対応部署 todepartment assigneddepartment to`)},
		{FieldAssignee, "sheet.field.assignee", words(`担当者 対応者 担当者名 担当者氏名 担当氏名 対応氏名 依頼先氏名 依頼先担当者 対応担当者 担当
			assignee assignedto owner personincharge`)},
		{FieldAskedOn, "sheet.field.asked_on", words(`依頼日 起票日 受付日 記入日 申請日 依頼日時 受付日時 依頼日付 作成日 登録日 発生日 タイムスタンプ 日付
			askedon requestedon requestdate daterequested requested createdon created timestamp date`)},
		{FieldWantedBy, "sheet.field.wanted_by", words(`希望納期 希望日 希望期限 希望期日 完了希望日 対応希望日 期限 期日 〆切 締切 締切日 締め切り 納期
			wantedby neededby requiredby desireddate deadline`)},
		{FieldDue, "sheet.field.due", words(`対応予定日 回答納期 完了予定日 対応期限 回答期限 予定日 duedate due 期限日 期限 期日 〆切 納期 deadline`)},
		{FieldCompletedOn, "sheet.field.completed_on", words(`完了日 対応完了日 完了日時 対応日 終了日
			completedon completed completiondate datecompleted closed closedon resolved`)},
		{FieldRemarks, "sheet.field.remarks", words(`備考 備考欄 対応内容 対応詳細 対応結果 回答 回答内容 経緯 メモ コメント 特記事項 内容 詳細 概要
			remarks remark notes note comments comment lastnotes response details`)},
	},
	People: {
		{FieldLogin, "sheet.field.login", words(`ログインid ログイン名 ログイン ユーザーid ユーザid ユーザー名 ユーザ名 アカウント アカウント名
			login loginid loginname username userid account 社員番号 従業員番号 社員コード 社員id employeeid employeenumber id`)},
		{FieldName, "sheet.field.name", words(`氏名 名前 社員名 従業員名 社員氏名 表示名 姓名 name fullname displayname`)},
		{FieldFamilyName, "sheet.field.family_name", words(`姓 名字 苗字 familyname lastname surname`)},
		{FieldGivenName, "sheet.field.given_name", words(`名 givenname firstname`)},
		{FieldReading, "sheet.field.reading", words(`ふりがな フリガナ よみがな ヨミガナ 読み よみ カナ かな 氏名カナ 氏名かな 氏名フリガナ
			姓カナ 名カナ セイ メイ せい めい reading kana furigana`)},
		{FieldEmail, "sheet.field.email", words(`メールアドレス メール eメール eメールアドレス email emailaddress mail mailaddress`)},
		{FieldDepartment, "sheet.field.department", words(`部署 所属 所属部署 部署名 主務 部門 部門名 部署コード department dept`)},
		{FieldOtherDepartments, "sheet.field.other_departments", words(`兼務 兼務部署 兼務先 兼務1 兼務2 兼務3 otherdepartments`)},
		{FieldLead, "sheet.field.lead", words(`リーダー 責任者 部署責任者 所属長 lead leader`)},
		{FieldJobTitle, "sheet.field.job_title", words(`役職 役職名 職位 肩書 肩書き jobtitle position`)},
		{FieldOtherLeads, "sheet.field.other_leads", words(`責任者を務める兼務先 兼務先の責任者 alsoleads`)},
		{FieldAdmin, "sheet.field.admin", words(`管理者 システム管理者 権限 admin administrator`)},
	},
	Departments: {
		{FieldCode, "sheet.field.code", words(`部署コード 部門コード 組織コード コード 略号 記号 code departmentcode`)},
		{FieldDepartmentName, "sheet.field.department_name", words(`部署名 部門名 組織名 部署 部門 名称 名前 departmentname department name`)},
	},
}
