package reader

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"marginalia/models"
)

// readingCases hold each reading, what merely looks like it, and its overruling.
var readingCases = []example{
	// Ditto marks.
	{file: `k,a,b¶A,1,2¶",2,3¶",3,5¶B,4,4¶",5,9`, want: "1 2 A, 2 3 A, 3 5 A, 4 4 B, 5 9 B", warnings: "ditto"},
	{file: `a,b,k¶7,2,A¶2,3,"¶3,5,"¶4,4,B`, want: "7 2 A, 2 3 A, 3 5 A, 4 4 B", warnings: "ditto"},
	{file: `k,a,b¶A,7,2¶",",3¶B,",5¶",4,4`, want: "7 2 A, 7 3 A, 7 5 B, 4 4 B", warnings: "ditto"},
	{file: `a b¶7 2¶" 3¶4 "¶5 1`, want: "7 2, 7 3, 4 3, 5 1", warnings: "ditto"},
	{file: `a,b¶7,2¶",3¶",4¶5,1`, want: "7 2, 5 1", opts: overrule(readDittos)},
	{file: `n,a,b¶"big,7,2¶small,2,3¶12",3,5`, want: "7 2, 2 3, 3 5"},
	{file: `a,n,b¶7,"on 2,¶or 3",2¶4,"¶x¶",5`, want: "7 2, 4 5", opts: Options{NoClass: true}},
	// Headers.
	{file: `a,b,c¶inches,stone,eggs¶5,6,1.5¶7,8,2.5`, want: "a|b: 5 6, 7 8"},
	{file: `t,v¶float,float¶5,6¶7,8`, want: "t|v: 5 6, 7 8"},
	{file: `mass,size¶kg,cm¶int,int¶5,6¶7,8`, want: "mass|size: 5 6, 7 8"},
	{file: `Before,,After,¶a,b,c,d¶5,6,1.5,2.5¶7,8,2.5,3.5`, want: "a|b: 5 6, 7 8"},
	{file: `Before,Before,After¶a,b,c¶5,6,1.5¶7,8,2.5`, want: "a|b: 5 6, 7 8"},
	{file: `Oslo, roof, winter¶a,b,c¶5,6,1.5¶7,8,2.5`, want: "a|b: 5 6, 7 8"},
	{file: `Operator,Bob¶a,b¶5,6¶7,8`, want: "a|b: 5 6, 7 8"},
	{file: `# my data¶a b¶5 6¶7 8`, want: "a|b: 5 6, 7 8"},
	{file: `# roof sensor¶# read every single day¶5 6¶7 8`, want: "column 1|column 2: 5 6, 7 8"},
	{file: `# Read from the roof¶5 6 1.5 2.5¶7 8 2.5 3.5`, want: "column 1|column 2: 5 6, 7 8"},
	{file: `Heights of pupils¶5 6 1.5¶7 8 2.5`, want: "column 1|column 2: 5 6, 7 8"},
	{file: `# time speed¶# s m/s¶5 6¶7 8`, want: "time|speed: 5 6, 7 8"},
	{file: `# a long remark here¶# time speed¶#¶5 6¶7 8`, want: "time|speed: 5 6, 7 8"},
	{file: `a,b¶kg,cm¶5,6¶7,8`, want: "kg|cm: 5 6, 7 8", opts: Options{Header: "2"}},
	{file: `a,b¶5,6¶7,8`, want: "column 1|column 2: 5 6, 7 8", opts: Options{Header: "none"}},
	{file: `10,20¶5,6¶7,8`, want: "10|20: 5 6, 7 8", opts: Options{Header: "1"}},
	{file: `Zeit;Weg¶Sekunden;Meter¶5;6¶7;8`, want: "Zeit|Weg: 5 6, 7 8"},
	{file: `TOA5,roof,123¶a,b,c¶TS,RN,RN¶5,6,1.5¶7,8,2.5`, want: "a|b: 5 6, 7 8"},
	// Tables that run across.
	{file: `x,1,2,3¶y,2,4,7`, want: "x|y: 1 2, 2 4, 3 7", warnings: "across"},
	{file: `Table 3¶Hours of study 1 2 3 5¶Test score 52 55 61 70`,
		want: "Hours of study|Test score: 1 52, 2 55, 3 61, 5 70", warnings: "across"},
	{file: `| t | 0 | 2 | 4 |¶|---|---|---|---|¶| v | 1,5 | 2,5 | 4 |`,
		want: "t|v: 0 1.5, 2 2.5, 4 4", warnings: "across"},
	{file: `Year;2019;2020;2021;2022¶Sales;5;;7;9`,
		want: "Year|Sales: 2019 5, 2021 7, 2022 9", warnings: "across"},
	{file: `a,5,2,3,9¶b,2,4,7,1¶kind,u,u,v,v`, want: "5 2 u, 2 4 u, 3 7 v, 9 1 v", warnings: "across"},
	{file: `Pupil,Al,Bo,Cy,Di,Ed¶Hours,4,2,3,1,6¶Score,70,55,61,52,80`,
		want: "Hours|Score: 4 70, 2 55, 3 61, 1 52, 6 80", warnings: "across"},
	{file: `3 1 4 1 5¶2 7 1 8 2`, want: "3 2, 1 7, 4 1, 1 8, 5 2", warnings: "across"},
	{file: `x,1,2,3,4,Total¶y,5,3,8,2,18`, want: "1 5, 2 3, 3 8, 4 2", warnings: "across summary_rows"},
	{file: `who,h,w,age,shoe,iq¶Al,170,60,21,41,100¶Bo,182,75,23,44,110`,
		want: "h|w: 170 60, 182 75", warnings: "few_rows", opts: Options{NoClass: true}},
	{file: `h,w,age,shoe,iq¶170,60,21,41,100¶182,75,23,44,110`,
		want: "h|w: 170 60, 182 75", warnings: "few_rows"},
	{file: `Al,170,60,21,41,5¶Bo,182,75,23,44,6¶Cy,160,55,22,38,4`,
		want: "170 60, 182 75, 160 55", opts: Options{NoClass: true}},
	{file: `Land,2019,2020,2021,2022,2023¶A,5,6,7,8,9¶B,7,8,9,9,9`,
		want: "5 6, 7 8", warnings: "header few_rows", opts: Options{X: "2019", Y: "2020"}},
	{file: `Al,5,2,3¶Bo,2,4,7`, want: "5 2, 2 4", opts: overrule(readAcross)},
	{file: `5,2,3¶2,4,7`, want: "5 2, 2 4, 3 7", opts: Options{Across: true}},
	// Codes for a missing value.
	{file: `a,b¶5,12.5¶7,-99.99¶8,-3.5¶9,14`, want: "5 12.5, 7 -99.99, 8 -3.5, 9 14", warnings: "suspect_values"},
	{file: `a,b¶5,12.5¶7,-99.99¶8,-3.5¶9,14`, want: "5 12.5, 8 -3.5, 9 14", opts: overrule(keptValues)},
	{file: `a,age¶5,21¶7,999¶8,45¶9,33`, want: "5 21, 8 45, 9 33", warnings: "placeholder"},
	{file: `a,b¶5,19¶7,999¶8,29¶9,25¶4,39`, want: "5 19, 7 999, 8 29, 9 25, 4 39", warnings: "suspect_values"},
	{file: `a,price¶5,21¶7,999¶8,45¶9,33`, want: "5 21, 7 999, 8 45, 9 33", warnings: "suspect_values"},
	{file: `a;b¶5;12,5¶7;-999,0¶9999;3,5¶9;14`, want: "5 12.5, 9 14", warnings: "placeholder placeholder"},
	{file: `a,b¶5,0¶7,-999¶8,9100¶9,640`, want: "5 0, 7 -999, 8 9100, 9 640", warnings: "suspect_values"},
	{file: `a,b¶5,-850¶7,-999¶8,300`, want: "5 -850, 7 -999, 8 300"},
	{file: `a,b¶5,1013¶7,999¶8,1014`, want: "5 1013, 7 999, 8 1014"},
	{file: `a,b¶5,4500¶7,9999¶8,6200`, want: "5 4500, 7 9999, 8 6200"},
	{file: `a,b¶5,1¶7,10¶8,100¶9,999`, want: "5 1, 7 10, 8 100, 9 999", warnings: "suspect_values"},
	{file: `a,b¶5,2.5¶7,99.99¶8,3.5`, want: "5 2.5, 7 99.99, 8 3.5"},
	{file: `a,b¶5,2.5¶7,-998¶8,3.5`, want: "5 2.5, 7 -998, 8 3.5"},
	{file: `a,b¶5,2.5¶7,-999¶8,3.5`, want: "5 2.5, 7 -999, 8 3.5", opts: overrule(readPlaceholders)},
	{file: `a,b,outlier¶5,2.5,false¶7,-999,true¶8,3.5,false`, want: "5 2.5, 7 -999, 8 3.5"},
	// Classes.
	{file: `a,b,k¶5,1,no¶2,3,No¶7,2,Yes¶4,4,No`,
		want: "5 1 No, 2 3 No, 7 2 Yes, 4 4 No", warnings: "similar_classes"},
	{file: `a,b,k¶5,1,Oak¶2,3,oak¶7,2,Elm¶4,4,ELM`,
		want: "5 1 Oak, 2 3 Oak, 7 2 Elm, 4 4 Elm", warnings: "similar_classes"},
	{file: `a,b,k¶5,1,oak¶2,3,oak.¶7,2,elm¶4,4,ｅｌｍ`,
		want: "5 1 oak, 2 3 oak, 7 2 elm, 4 4 elm", warnings: "similar_classes"},
	{file: `a,b,class¶2,3,-..¶7,2,-.¶4,4,-...`, want: "2 3 -.., 7 2 -., 4 4 -..."},
	{file: `a,b,class¶5,1,Aa¶2,3,aa¶7,2,AA`, want: "5 1 Aa, 2 3 aa, 7 2 AA"},
	{file: `a,b,class¶5,1,RrYy¶2,3,rryy¶7,2,R/r`, want: "5 1 RrYy, 2 3 rryy, 7 2 R/r"},
	{file: `a,b,class¶5,1,A¶2,3,a`, want: "5 1 A, 2 3 a"},
	{file: `a,b,class¶5,1,Ab¶2,3,aB¶7,2,ab`, want: "5 1 Ab, 2 3 aB, 7 2 ab"},
	{file: `a,b,class,outlier¶5,1,Oak,false¶2,3,oak,false`, want: "5 1 Oak, 2 3 oak"},
	{file: `a,b,class¶5,1,Oak¶2,3,oak`, want: "5 1 Oak, 2 3 oak", opts: overrule(readSimilar)},
	{file: `a,b,k¶5,1,EU¶2,3,NA¶7,2,AS¶4,4,NA`, want: "5 1 EU, 2 3 NA, 7 2 AS, 4 4 NA", warnings: "na_class"},
	{file: `a,b,k¶5,1,EU¶2,3,NA¶7,2,AS`,
		want: "5 1 EU, 7 2 AS", opts: Options{Class: "k", Overrule: []string{readNAClass}}},
	{file: `a,b,k¶5,1,M¶2,3,NA¶7,2,F`, want: "5 1 M, 7 2 F", opts: Options{Class: "k"}},
	{file: `a,b,k¶5,1,YES¶2,3,NA¶7,2,NO`, want: "5 1 YES, 7 2 NO", opts: Options{Class: "k"}},
	{file: `a,b,k¶5,1,AA¶2,3,NA¶7,2,AG`, want: "5 1 AA, 7 2 AG", opts: Options{Class: "k"}},
	// Seasons, months and short years.
	{file: `s,g¶1998/99,1¶1999/00,2¶2011/2012,4¶2012–13,5`,
		want: "1998 1, 1999 2, 2011 4, 2012 5", warnings: "season"},
	{file: `s,g¶2005-06,1¶2006-01,2`, want: "2005.414 1, 2006 2"},
	{file: `s,g¶2005-06,1¶2006-07,2`, want: "2005.414 1, 2006.496 2", opts: overrule(readSeasons)},
	{file: `v,m¶5,202012¶7,202101¶8,202102`,
		want: "m|v: 2020.915 5, 2021 7, 2021.085 8", warnings: "compact_date"},
	{file: `Date,v¶43831,5¶44197,7`, want: "2020 5, 2021 7", warnings: "compact_date"},
	{file: `pay,v¶43831,5¶44197,7`, want: "43831 5, 44197 7"},
	{file: `rooms,price¶5,185003¶7,210010¶8,199905`, want: "5 185003, 7 210010, 8 199905"},
	{file: `m,v¶202011,5¶202012,7¶202013,8`, want: "202011 5, 202012 7, 202013 8"},
	{file: `m,v¶202011,5¶202012,7`, want: "202011 5, 202012 7", opts: overrule(readCompact)},
	{file: `d,v¶1/1/98,5¶1/1/03,7`, want: "1998 5, 2003 7", warnings: "short_year"},
	{file: `d,v¶1/1/35,5¶1/1/95,7¶1/1/10,8`, want: "1935 5, 1995 7, 2010 8", warnings: "short_year"},
	{file: `d,v¶1/1/25,5¶1/1/26,7¶1/1/27,8`, want: "2025 5, 2026 7, 2027 8", warnings: "short_year"},
	{file: `d,v¶1/1/20,5¶1/1/30,7¶1/1/40,8`, want: "1920 5, 1930 7, 1940 8", warnings: "short_year"},
	{file: `d,v¶1/1/40,5¶1/1/50,7`, want: "2040 5, 2050 7", opts: overrule(readShortYears)},
	// Times.
	{file: `t,v¶11:30 AM,5¶12:15 PM,7¶1pm,8¶12:00 am,9`, want: "11.5 5, 12.25 7, 13 8, 0 9"},
	{file: `age,finish¶30,1:45:00¶41,26:06:00`, want: "30 1.75, 41 26.1"},
	{file: `t,v¶3:36,5¶6:00,7`, want: "0.06 5, 0.1 7", opts: overrule(readTimes)},
	{file: `mix,a,b¶1:10,5,1¶1:50,7,4¶1:100,8,2`, want: "a|b: 5 1, 7 4, 8 2"},
	{file: `d,v¶2024/01/01 1:00:00 AM GMT+1,5¶2025/01/01 5:30:00 a.m. GMT+5:30,7¶1 Jan 2026 at 0:00 CET,8`,
		want: "2024 5, 2025 7, 2026 8"},
	// Parts of a date.
	{file: `day,month,year,v¶9,5,2001,7¶3,8,2002,8¶4,1,2004,3`, want: "year|v: 2001 7, 2002 8, 2004 3"},
	{file: `Jahr;Monat;v¶2001;5;7¶2001;8;8¶2001;9;3`, want: "Monat|v: 5 7, 8 8, 9 3"},
	{file: `2001 1 7.5¶2001 2 8¶2002 1 3¶2002 2 4¶2002 3 4`,
		want: "column 1|column 3: 2001 7.5, 2001 8, 2002 3, 2002 4, 2002 4"},
	{file: `year,month,when,v¶2001,1,2001.04,7¶2001,2,2001.13,8¶2002,1,2002.04,3`,
		want: "when|v: 2001.04 7, 2001.13 8, 2002.04 3"},
	{file: `date,time,v¶2001-01-01,8:00,7¶2002-01-01,9:00,8`, want: "date|v: 2001 7, 2002 8"},
	{file: `year,medals,gdp¶2001,3,7.5¶2002,5,8¶2004,9,3`, want: "year|medals: 2001 3, 2002 5, 2004 9"},
	{file: `year,month¶2001,5¶2002,8`, want: "year|month: 2001 5, 2002 8"},
	// Units.
	{file: `h;w (kg)¶1,7 m;60 Kg¶1,82m;75 kg¶1,6 m;58`, want: "h (m)|w (kg): 1.7 60, 1.82 75, 1.6 58"},
	{file: "5 s\t20°C¶7 s\t-3.5 °C", want: "column 1 (s)|column 2 (°C): 5 20, 7 -3.5"},
	{file: `age, v¶1 year, 9.8 m/s²¶4 years, 7 m/s²`, want: "age (year)|v (m/s²): 1 9.8, 4 7"},
	{file: `h,w¶170,60 kg¶182,150 lb¶160,58 kg`, want: "170 60, 160 58", warnings: "mixed_units"},
	{file: `h,w¶170,$60¶182,€150`, want: "170 60, 182 150", warnings: "mixed_units"},
	{file: `form,a,b¶7A,5,1¶7A,7,4¶7B,8,2`, want: "5 1 7A, 7 4 7A, 8 2 7B"},
	{file: `deck,a,b¶1st,5,1¶1st,7,4¶2nd,8,2`, want: "5 1 1st, 7 4 1st, 8 2 2nd"},
	{file: `h w¶170 cm 60 kg¶182 cm 75 kg`, want: "h (cm)|w (kg): 170 60, 182 75"},
	{file: `h (cm),w¶170,5¶182 cm,7¶160,8`, want: "170 5, 182 7, 160 8", warnings: "flags"},
	{file: `minutes,w¶30,5¶2 h,7¶45,8`, want: "30 5, 45 8"},
	{file: `m,w¶1.2 kg,5¶850,7¶1.5 kg,8`, want: "1.2 5, 850 7, 1.5 8", warnings: "mixed_units"},
	// Thousands and millions.
	{file: `a,b¶1.1k,5¶850,7¶920,8`, want: "a|b: 1100 5, 850 7, 920 8", warnings: "thousands"},
	{file: `a,b¶950K,5¶1.2M,7¶2B,8`, want: "950000 5, 1200000 7, 2e+09 8", warnings: "thousands"},
	{file: `who,a,b¶Al,$1.5M,5¶Bo,$3 million,7`, want: "1500000 5, 3000000 7", warnings: "thousands"},
	{file: `a;b¶1,2K;5¶850;7¶15K;8`, want: "1200 5, 850 7, 15000 8", warnings: "thousands"},
	{file: `a,b¶273 K,5¶300,7¶310 K,8`, want: "a (K)|b: 273 5, 300 7, 310 8"},
	{file: `a,b¶0,5¶0.1M,7¶0.5M,8`, want: "a (M)|b: 0 5, 0.1 7, 0.5 8"},
	{file: `a,b¶1.5m,5¶2,7¶3m,8`, want: "a (m)|b: 1.5 5, 2 7, 3 8"},
	// Scores, flags and footnotes.
	{file: `a,b¶8/10,5¶7.5/10,7¶10/10,8`, want: "a (out of 10)|b: 8 5, 7.5 7, 10 8", warnings: "score"},
	{file: `a,b¶4 out of 5,5¶3 out of 5,7`, want: "4 5, 3 7", warnings: "score"},
	{file: `bp,a,b¶120/80,5,1¶130/80,7,4¶110/70,8,2`, want: "a|b: 5 1, 7 4, 8 2"},
	{file: `k,a,b¶Chad,1200[1],45[a][2]¶Mali,900*,31†¶Peru,700 (p),12`, want: "a|b: 1200 45, 900 31, 700 12"},
	{file: `a,b¶5,5.1 e¶7,5.3 ep¶8,:¶9,6.0b¶4,5`, want: "5 5.1, 7 5.3, 9 6, 4 5", warnings: "flags"},
	{file: `a,b¶5,5.1 e¶7,5.3% p¶9,6.0 b`, want: "5 5.1, 7 5.3, 9 6", warnings: "flags"},
	// Single quotes, and names that look like gaps.
	{file: `a,b,k¶5,1,"'1'"¶2,3,"'-1'"¶7,2,"'1'"`, want: "5 1 1, 2 3 -1, 7 2 1"},
	{file: `'a','b','k'¶'5','1','+1'¶'2','3','-1'¶'7','2','+1'`, want: "a|b: 5 1 1, 2 3 -1, 7 2 1"},
	{file: `a,b,class¶5,1,Nan¶2,3,Null¶7,2,Na`, want: "5 1 Nan, 2 3 Null, 7 2 Na"},
	// Days without a year, and spans of years.
	{file: `d,v¶Mar 10,5¶Mar 17,7`, want: "2026.186 5, 2026.205 7", warnings: "no_year"},
	{file: `d,v¶31-Dec,5¶1-Jan,7`, want: "2025.997 5, 2026 7", warnings: "no_year"},
	{file: `d,v¶Jan 10,5¶Feb 3,7`, want: "2026.025 5, 2026.09 7", warnings: "no_year"},
	{file: `d,v¶Jan-10,5¶Jan-11,7¶Jan-12,8`, want: "2010 5, 2011 7, 2012 8", warnings: "short_year"},
	{file: `d,v¶Jan 10,5¶Jan 17,7`, want: "2010 5, 2017 7", warnings: "short_year", opts: overrule(readDays)},
	{file: `d,v¶Jan 1,5¶Jul 1,7`, want: "2026 5, 2026.496 7", warnings: "no_year"},
	{file: `d,v¶Dec 19,5¶Jan 20,7¶Feb 20,8`, want: "2019.915 5, 2020 7, 2020.085 8", warnings: "short_year"},
	{file: `d,v¶1990–94,5¶1995–99,7¶2000–09,8`, want: "1990 5, 1995 7, 2000 8", warnings: "season"},
	{file: `d,v¶2001-03,5¶2001-04,7`, want: "2001.162 5, 2001.247 7"},
	// Minutes beside hours, and seconds beside minutes.
	{file: `t,v¶6:00,5¶1:30:00,7`, want: "0.1 5, 1.5 7", warnings: "minutes"},
	{file: `t,v¶6:00,5¶1:30:00,7`, want: "6 5, 1.5 7", opts: overrule(readMinutes)},
	{file: `t,v¶75:00,5¶6:30:00,7`, want: "1.25 5, 6.5 7", warnings: "minutes"},
	{file: `t,v¶8:00,5¶8:30:00,7¶17:15,8`, want: "8 5, 8.5 7, 17.25 8", warnings: "time"},
	{file: `t,v¶36.0,5¶54.0,7¶1:12.0,8`, want: "0.01 5, 0.015 7, 0.02 8", warnings: "bare_time"},
	{file: `t,v¶8,5¶8:30,7¶9,8`, want: "8 5, 8.5 7, 9 8", warnings: "time bare_time"},
	// Headers of numbers, and prose that is none.
	{file: `k,2021,2020¶A,1900,2050¶B,7,8`, want: "2021|2020: 1900 2050, 7 8", warnings: "header"},
	{file: `2019,2020¶5,6¶7,8¶4,1`, want: "2019|2020: 5 6, 7 8, 4 1", warnings: "header"},
	{file: `Student,1,2¶Al,5,6¶Bo,7,8¶Cy,4,1`, want: "1|2: 5 6, 7 8, 4 1", warnings: "header"},
	{file: `k,2020-01-01,2021-01-01¶A,5,6¶B,7,8¶C,4,1`, want: "5 6, 7 8, 4 1", warnings: "header"},
	{file: `Al,1950,2020¶Bo,1931,2001¶Cy,1944,1990`, want: "1950 2020, 1931 2001, 1944 1990"},
	{file: `Plant growth data¶¶5 6 1.5¶7 8 2.5`, want: "column 1|column 2: 5 6, 7 8"},
	{file: `Leeds, Yorkshire, England¶¶5,6,1.5¶7,8,2.5`, want: "column 1|column 2: 5 6, 7 8"},
	{file: `Station Leeds 4021¶DATA:¶5 6 1.5¶7 8 2.5`, want: "column 1|column 2: 5 6, 7 8"},
	{file: `Recorded at Hill Farm¶¶5 6 1.5 2.5¶7 8 2.5 1.5`, want: "column 1|column 2: 5 6, 7 8"},
	{file: `firm,2019,2020¶A,2010,2015¶B,1800,1750`, want: "2019|2020: 2010 2015, 1800 1750", warnings: "header"},
	{file: `Al,2001,2005¶Bo,1950,1990¶Cy,1970,1999`, want: "2001 2005, 1950 1990, 1970 1999"},
	{file: `0,1,2,3¶4,2,2,1¶5,3,1,0¶3,1,3,2`, want: "0 1, 4 2, 5 3, 3 1"},
	// Yes and no.
	{file: `smoker,cost¶yes,5¶no,7¶No,8¶no,4`, want: "smoker = yes|cost: 1 5, 0 7, 0 8, 0 4",
		warnings: "similar_classes"},
	// Log scales and encodings.
	{file: `a,b¶1000,5¶0,7¶0.01,8¶1e30,2`, want: "3 5, -2 8, 30 2", opts: Options{Log: []string{"x"}}},
	{file: "a;b¶\xa35;6¶\xa37;8", want: "5 6, 7 8", opts: Options{Encoding: "latin1"}},
	{file: "a,b,class¶5,1,\xea\xee\xf2¶2,3,\xef\xe5\xf1",
		want: "5 1 кот, 2 3 пес", opts: Options{Encoding: "windows-1251"}},
	{file: "a,b,class¶5,1,\xea\xee\xf2¶2,3,\xef\xe5\xf1",
		want: "5 1, 2 3", warnings: "encoding", opts: Options{NoClass: true}},
}

func TestReadingsAndTheirLookalikes(t *testing.T) { checkExamples(t, readingCases) }

func TestTablesSideBySideKeepTheirNames(t *testing.T) {
	checkExamples(t, []example{
		{file: `I,,II,¶x,y,x,y¶10,8,10,9¶8,7,8,8.1¶13,7.5,13,8.7`, want: "x|y: 10 8, 8 7, 13 7.5"},
	})
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	refused(t, lines(`Name;Height;Weight¶Ann;1m68cm;140¶Bo;1m80cm;175¶Cy;1m85cm;190`), Options{}, models.CodeInvalid,
		`"Height" holds text`)
	for _, c := range []struct {
		file, cause string
		opts        Options
	}{
		{"h,w¶170 cm,60¶1.8 m,70", `"h" mixes the units "cm", "m"`, Options{}},
		{"h,w,z¶170 cm,60,1¶1.8 m,70,2", `"h" mixes the units`, Options{X: "h"}},
		{"a,price,c¶5,\xa36,1¶7,\xa38,4", `"price" could not be decoded as UTF-8. Choose the file's encoding`,
			Options{}},
		{"H\xf6he,b¶5,6¶7,8", "encoding", Options{X: "Höhe"}},
		{"a,b¶,6¶,7", `"a" has no values`, Options{}},
		{"a,b¶5,6", `no encoding "klingon"`, Options{Encoding: "klingon"}},
		{"a,b¶2020-01-01,6", "no log scale", Options{Log: []string{"x"}}},
		{"a,b¶5,6", `"x" or "y", not "z"`, Options{Log: []string{"x,z"}}},
		{"a,b¶5,6", `"summary_rows"`, overrule("totals")},
		{"a,b¶5,6", "Line 9 cannot be the header", Options{Header: "9"}},
		{"a,b,c¶5,6,7", `"a" is already x`, Options{X: "a", Inputs: []string{"c,a"}}},
		{"a,b,k¶5,6,u¶1,2,v¶3,1,w", "another text in every row", Options{Inputs: []string{"k"}}},
		{"5,6¶" + strings.Repeat("some,words¶", 100_000), "down to line 1000, most lines", Options{}},
		{"5,6¶7,8¶" + strings.Repeat("some words¶", 6000), "most lines are not rows of numbers", Options{}},
	} {
		refused(t, lines(c.file), c.opts, models.CodeInvalid, c.cause)
	}
}

func TestFurtherInputs(t *testing.T) {
	file := lines(`TV,radio,"print, daily",sales,kind¶5,6,7,8,u¶1,NA,3,4,v¶9,2 ,1,3,u`)
	imp := read(t, file, Options{Y: "sales", Inputs: []string{"print, daily", "2"}})
	want := []models.Point{{X: 5, Y: 8, Inputs: models.NewInputs(7, 6)}, {X: 9, Y: 3, Inputs: models.NewInputs(1, 2)}}
	if !slices.Equal(imp.Points, want) || !slices.Equal(imp.InputLabels, []string{"print, daily", "radio"}) ||
		len(imp.Skipped) != 1 {
		t.Errorf("got %v with %q, skipped %v", imp.Points, imp.InputLabels, imp.Skipped)
	}
	checkRoundTrip(t, imp.Set)
	if back := read(t, written(t, imp.Set, nil), Options{Inputs: []string{""}}); back.InputLabels != nil {
		t.Errorf("no inputs were asked for, but got %q", back.InputLabels)
	}

	var positions []string
	for j := range models.MaxInputs + 2 {
		positions = append(positions, fmt.Sprint(j+1))
	}
	wide := strings.Repeat(strings.Join(positions, ".5,")+"\n", 30)
	if got := read(t, wide, Options{Inputs: positions[3:]}).Points[0].Inputs.Len(); got != models.MaxInputs-1 {
		t.Errorf("%d inputs", got)
	}
	refused(t, wide, Options{Inputs: positions[2:]}, models.CodeInvalid, fmt.Sprint("at most ", models.MaxInputs-1))
}

func TestSixClassesComeWholeAndMoreAreChosenFrom(t *testing.T) {
	six := "a,b,class¶5,1,p¶2,3,q¶7,2,r¶4,4,s¶1,8,t¶3,9,u"
	checkExamples(t, []example{
		{file: six, want: "5 1 p, 2 3 q, 7 2 r, 4 4 s, 1 8 t, 3 9 u"},
		{file: six + "¶6,6,v", want: "5 1 p, 2 3 q, 7 2 r, 4 4 s, 1 8 t, 3 9 u, 6 6 v", warnings: "too_many_classes"},
		{file: six + "¶6,6,v", want: "5 1 p, 7 2 r, 6 6 v", warnings: "classes_left_out",
			opts: Options{Classes: []string{"P,r", "v"}}},
	})
}

func TestALogScaleIsOfferedOverSeveralDecades(t *testing.T) {
	for file, want := range map[string][2]bool{
		"a,b¶0.5,3¶20,5¶6000,40":  {true, false},
		"a,b¶-5,0.01¶20,5¶6000,9": {false, true},
	} {
		if got := read(t, lines(file), Options{}).SuitsLog; got != want {
			t.Errorf("%s: %v", file, got)
		}
	}
}
