package japanese

// functionWords are the nouns and adverbs that say as little as a particle does.
const functionWords = `
	今日 明日 昨日 今回 今年 今度 本日 現在 最近 毎日 時間 午前 午後 以上 以下 以外 場合 本当 自分 皆様 彼女 一番 一緒 全部 全然 絶対 結構 多分 普通 大丈夫
	一人 二人 無理 必要 是非 結局 意味 最初 最後 ホント マジ コレ ソレ アレ オレ ボク ワイ ダメ ヤツ ツイート リツイート フォロー フォロワー リプ
	可能 出来 色々 お前 お疲れ様 全員 完全
`
