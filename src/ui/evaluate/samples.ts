// Model-labelled: both the sentences and their compressions were written by a language model, to show what the tab does.
const ENGLISH = `The regional water company said on Friday that it will raise household bills by six percent next year. | It will raise household bills by six percent.
A fire broke out in a furniture warehouse on the edge of the town shortly after midnight, police said. | A fire broke out in a furniture warehouse.
The museum, which has been closed since the floods, will finally reopen its main gallery in March. | The museum will reopen its main gallery in March.
Hundreds of nurses walked out of three city hospitals on Tuesday in a long dispute over pay. | Hundreds of nurses walked out in a dispute over pay.
The airline has cancelled all flights to the island because of a thick cloud of volcanic ash. | The airline has cancelled all flights to the island.
Researchers at a university in the north have found a new species of frog in a remote forest. | Researchers have found a new species of frog.
The court did not accept the argument that the contract had been signed under pressure. | The court did not accept the argument.
After weeks of heavy rain, the river burst its banks and flooded dozens of homes in the lower town. | The river burst its banks and flooded dozens of homes.
The former goalkeeper, now 54, has been named as the new manager of the national youth team. | The former goalkeeper has been named manager of the youth team.
Sales of electric bicycles rose sharply in the first half of the year, according to industry figures. | Sales of electric bicycles rose sharply.
The school will close for a week unless engineers can repair its ageing boiler by Monday. | The school will close unless engineers can repair its boiler.
A rare first edition of the novel sold for $48,000 at an auction in the capital last night. | A first edition of the novel sold for $48,000.
The government plans to plant two million trees along the main motorways over the next decade. | The government plans to plant two million trees.
She opened the small wooden box very carefully and took out a bundle of faded letters. | She opened the box and took out a bundle of letters.
Passengers on the coastal line may face long delays this weekend while crews replace the signals. | Passengers may face delays this weekend.
The bank admitted yesterday that a software fault had locked thousands of customers out of their accounts. | A software fault had locked customers out of their accounts.
Although the harvest was poor, most farmers in the valley still expect to make a small profit. | Most farmers expect to make a profit.
The committee quietly dropped its proposal to charge visitors for parking at the beach. | The committee dropped its proposal to charge for parking.
Two climbers were rescued by helicopter on Sunday after spending a night on a narrow ledge. | Two climbers were rescued by helicopter.
The new bridge, the longest in the country, will carry trains as well as cars across the strait. | The new bridge will carry trains as well as cars.`;

const CHINESE = `市交通部门昨天宣布，地铁五号线将于下月正式开通运营。 | 地铁五号线将于下月开通
受连日强降雨影响，南部山区多条公路今天上午被迫关闭。 | 南部山区多条公路关闭
记者从教育部门了解到，全市今年将新建三十所幼儿园。 | 全市今年将新建三十所幼儿园
一支国际科研团队近日在深海发现了一种新的发光鱼类。 | 科研团队发现新的发光鱼类
该公司周一表示，目前没有在海外建设新工厂的计划。 | 该公司没有在海外建设新工厂的计划
经过三年多的修复，这座古老的石桥今天重新向游客开放。 | 石桥重新向游客开放
最新统计数据显示，上半年全省粮食产量同比增长百分之四。 | 上半年全省粮食产量增长百分之四
第十届国际电影节昨晚在海滨剧院隆重开幕。 | 第十届国际电影节开幕
气象部门提醒，本周末北方大部分地区可能出现大风降温天气。 | 北方大部分地区可能出现大风降温
消防人员今天凌晨从一栋起火的居民楼中成功救出五名老人。 | 消防人员救出五名老人
为方便市民出行，公交公司决定从下周起延长夜间线路的运营时间。 | 公交公司延长夜间线路运营时间
两国代表十二日在首都签署了一项关于清洁能源的合作协议。 | 两国代表签署清洁能源合作协议`;

function fileOf(name: string, lines: string): File {
  const records = lines
    .split('\n')
    .map((line) => line.split(' | '))
    .map(([text, compression]) => JSON.stringify({ text, compression }));
  return new File([records.join('\n')], name);
}

export const SAMPLE_CORPORA = {
  English: fileOf('English sample (model-labelled)', ENGLISH),
  Chinese: fileOf('Chinese sample (model-labelled)', CHINESE),
};
