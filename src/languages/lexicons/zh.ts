import type { Lexicon } from '../lexicon.js';

export const simplifiedChinese: Lexicon = {
  code: 'zh-Hans',
  script: /[\u4e00-\u9fff]/,
  common: '的, 是, 了, 这, 个, 为, 们, 与, 对, 会, 时, 说, 后, 发, 现, 过, 数, 进, 无',
  alsoEnglish: '',
  names: {
    status: '状态, (决策|文档)状态',
    'possible status': '(当前|目前)状态',
    'status history': '状态(历史|变更|记录)',
    date: '日期, 时间, (决策|决定|创建|建立)(日期|时间)',
    title: '标题',
    category: '(分类|类别)',
    tags: '标签, 標籤, 关键词, 關鍵詞',
    'depends on': '依赖于',
    author: '作者, 提案人',
    deciders: '决策(者|人|人员), 参与者',
    metadata: '元(数据|信息), 基本(信息|资讯)',
    summary: '摘要, 概述, 概要',
    context: '背景 …, 上下文 …, 脉络 …, 情境 …, 语境, 问题, 问题(陈述|描述|背景), 动机',
    'decision drivers': '决策(驱动|驱动因素|驱动力|因素|依据|考量)',
    'considered options': '(考虑的|考虑过的|候选|可选|备选)(方案|选项), 选项',
    'pros and cons': '… 优缺点 …, … 利弊 …',
    alternatives:
      '… (替代|备选|其他|其它)方案 …, … (否决|拒绝|放弃|未采用|不采用|考虑过)的 …, … (已否决|已拒绝|被否决|不采用|未采用) …, 选项 …, 示例, 范例',
    'open questions': '(待决|未决|开放|遗留)(问题|事项), 非目标, 未来 …, 何时 …, 不在 …',
    decision: '决策, 决定, 决议, (决策|决定)(结果|内容), 最终(决策|决定), 决策与 …, 结论, (选定|采用的)方案',
    consequences: '后果 …, 结果 …, 影响 …',
    related: '相关 …, 关联 …',
    references: '参考 …, 链接, 连结, 更多信息',
    notes: '备注, 附注',
    history: '(变更|修订|更新)(历史|记录|纪录), 历史',
    scope: '(适用|影响|)范围, 涉及文件',
    'enforced by': '验证方式',
    'review by': '下次(复审|评审|审查), 复审日期',
    supersedes: '被(取代|替代| supersede )的(adr|adrs|决策)',
    'superseded by': '取代者, 替代者, 后继',
  },
  statuses: {
    proposed:
      '提议, (已|)(提议|提案|提出), (提议|提案|讨论|评审|审核|审议)中, 草案, 草稿, 拟议, 待(定|审|审核|评审|批准|决定|确认)',
    accepted:
      '已接受, (已|)(接受|采纳|采用|批准|通过|定案|核准|生效), 已(定|决|决策|裁决|拍板|决定|确认|确定|同意|接纳), 有效, 现行, 生效中',
    implemented: '已(实施|实现|实作|落地|完成|执行|上线)',
    amended: '已(修订|修正|更新)',
    rejected: '已拒绝, (已|已被|被|)(拒绝|否决|驳回|撤回|放弃|取消), (不|未)(采纳|采用|通过)',
    deprecated: '已弃用, (已|已被|)(弃用|废弃|废止|废除|作废|过时|失效|淘汰|停用), 不再(适用|有效)',
    superseded: '已被取代, 已(并入|合并至|合并到)',
    reverted: '(已|已被|)(撤销|推翻|回滚|回退)',
    absorbed: '覆盖, 吸收',
    archived: '(已|)归档',
    'on hold': '搁置, 已搁置, 暂缓, 暂停, 延后, 已推迟',
    'in progress': '(进行|实施|实作|试行)中',
  },
  reasons: { any: '原因, 理由', rejected: '(拒绝|否决|驳回)(原因|理由)', deprecated: '(废弃|弃用)(原因|理由)' },
  verbs: { supersede: { either: '取代, 替代, 代替, 替换, 取替, 接替' }, amend: { either: '修订, 修正' } },
  words: {
    self: '(本|此|这份|这个|这项|本篇)(adr|决策|决定|记录|文档|文件|提案), 本文',
    filler:
      '已, 已经, 现已, 现, 了, 所, 完全, 全部, 全面, 整体, 正式, 同时, 因此, 随后, 于, 自, 起, 注, 的(决策|决定|全部内容)',
    be: '',
    by: '被, 由, 经',
    owns: '的, 中, 之, 里',
    and: '和, 与, 及, 以及, 并, 并且',
    because: '因为, 由于, 原因',
    but: '但, 但是, 不过, 然而',
    see: '见, 参见, 详见, 请见',
    partly: '部分, 部份, 局部, 其中, 仅, 只, 除',
    piece: '一句, 一项, 一节, 章节, 条款, 段落, 第, 条',
    history: '历史, 参考, 存档, 追溯',
    stands: '(仍|仍然|依然|继续)(有效|适用|成立), (保持|维持|)不变, 其余',
    not: '不, 不是, 并非, 而非, 未, 非, 没有, 无, 勿, (不|未)(标|标记|标注)(为|)',
    unreal: '如果, 若, 假如, 一旦, 可能, 可以, 是否, 应, 将, 会, 未来, 将来, 考虑, 例如, 比如, 原为, 曾, 时, 后者, 又',
    none: '无, 暂无, 不适用',
    undecided: '待定, 未定, 待补充, 待决定',
    gone: '删除, 移除, 废弃, 弃用, 迁移, 重命名, 旧, 原有, 不再, 最初, 原先, 曾经',
  },
  titles: {
    filler: '的, 和, 与, 及, 使用, 采用, 选用, 选择, 作为, 用于, 进行, 我们, 如何, 是否, 应该',
    question: '… (吗|呢), … (如何|是否|怎么|怎样|什么|为何|哪|能否|应否|要不要|该不该) …',
  },
  asking: `决定, 決定, 决策, 決策, 立场, 立場, 看法, 意见, 意見, 政策, 规定, 規定, 结论, 結論, 我們, 关于, 關於, 有关, 有關, 对于, 對於, 对, 對,
    是, 有, 没有, 沒有, 有没有, 有沒有, 了, 什么, 什麼, 哪些, 为什么, 為什麼, 吗, 嗎, 呢`,
  files: { log: '(架构|)决策(记录|)', template: '模板, 范本' },
  neverEdited: '不可(变|修改|更改), 不(再|得)修改',
  writes: {
    labels: {
      status: '状态',
      category: '分类',
      supersedes: '取代',
      'supersedes in part': '部分取代',
      'superseded by': '被取代',
      'superseded in part by': '部分被取代',
      amends: '修订对象',
      'amended by': '被修订',
    },
    colon: '：',
    joint: '：',
    successor: '（{}）',
    inPart: '部分',
    pause: '；',
    previously: '原为',
    index: {
      title: '架构决策记录',
      groups: ['现行决策', '提议中或未定', '不再生效的决策'],
      columns: ['记录', '标题', '状态'],
      uncertain: '不确定',
    },
  },
};

/** Pairs of characters: a simplified character from the lexicon above, followed by its traditional form. */
const TRADITIONAL = `这這个個为為们們与與对對会會时時说說后後发發现現过過数數进進无無状狀态態当當决決档檔历歷变變记記录錄间間创創标標题題类類别別
  员員参參据據资資讯訊脉脈络絡语語问問陈陳动動机機驱驅虑慮选選备備项項优優点點绝絕弃棄采採范範开開遗遺来來议議结結内內终終论論响響关關联聯
  链鏈连連注註订訂纪紀适適围圍验驗证證复複审審评評继繼讨討拟擬确確认認纳納实實执執线線驳駁废廢搁擱暂暫缓緩迟遲试試换換经經体體随隨于於里裡
  并並见見详詳请請仅僅节節条條续續维維余餘没沒应應将將补補删刪迁遷旧舊择擇该該吗嗎么麼样樣构構销銷滚滾归歸盖蓋`;

function inTraditional(lexicon: Lexicon): Lexicon {
  const forms = new Map(Array.from(TRADITIONAL.matchAll(/(\S)(\S)/g), ([, simple, full]) => [simple, full]));
  const converted = JSON.stringify(lexicon).replace(/[\u4e00-\u9fff]/g, (char) => forms.get(char) ?? char);
  return { ...JSON.parse(converted), code: 'zh-Hant', script: lexicon.script };
}

export const traditionalChinese: Lexicon = inTraditional(simplifiedChinese);
