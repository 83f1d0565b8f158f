import { describe, expect, it } from 'vitest';
import { read } from '../testing/files.ts';
import { decodeText } from './decode.ts';

describe('a file in a code page', () => {
  it.each([
    [
      'windows-1251',
      'Сегодня мы ходили в парк, было очень холодно.',
      '0eXj7uTt/yDs+yD17uTo6+gg4iDv4PDqLCDh++vuIO735e38IPXu6+7k7e4u',
    ],
    [
      'koi8-r',
      'Сегодня мы ходили в парк, было очень холодно.',
      '88XHz8TO0SDN2SDIz8TJzMkg1yDQwdLLLCDC2czPIM/exc7YIMjPzM/Ezs8u',
    ],
    [
      'shift_jis',
      '今日は公園へ散歩に行きました。とても寒かった。',
      'jaGT+oLNjPaJgILWjlWV4ILJjXOCq4LcgrWCvYFCgsaCxILgiqaCqYLBgr2BQg==',
    ],
    [
      'euc-jp',
      '今日は公園へ散歩に行きました。とても寒かった。',
      'uqPG/KTPuPix4KTYu7bK4qTLudSkraTepLekv6GjpMikxqTitKikq6TDpL+how==',
    ],
    [
      'iso-2022-jp',
      '今日は公園へ散歩に行きました。とても寒かった。',
      'GyRCOiNGfCRPOHgxYCRYOzZKYiRLOVQkLSReJDckPyEjJEgkRiRiNCgkKyRDJD8hIxsoQg==',
    ],
    [
      'gb18030',
      '今天我们去了公园，天气很冷，但是大家都很高兴。',
      'vfHM7M7Sw8fIpcHLuavUsKOszOzG+LrcwOSjrLWryse087zStry63Ljf0Muhow==',
    ],
    [
      'big5',
      '今天我們去了公園，天氣很冷，但是大家都很高興。',
      'pLWk0afarcylaKRGpL226aFBpNGu8Kvcp06hQab9rE+kaq5hs6Or3LCqv7OhQw==',
    ],
    [
      'euc-kr',
      '오늘은 공원에 산책을 갔다. 날씨가 아주 추웠다.',
      'v8C0w8C6ILD4v/i/oSC76sOlwLsgsKy02S4gs6++vrChIL7GwdYgw9+//LTZLg==',
    ],
    ['windows-1252', 'It was 5° outside – “cold”', 'SXQgd2FzIDWwIG91dHNpZGUgliCTY29sZJQ='],
  ])('is read as %s, and the guess is named', async (encoding, text, base64) => {
    const bytes = Buffer.concat([Buffer.from('Date\tText\r\n2021-03-03\t'), Buffer.from(base64, 'base64')]);
    expect(await read({ 'd.tsv': bytes })).toMatchObject({
      drafts: [{ when: '2021-03-03', text }],
      warnings: [{ why: expect.stringContaining(encoding) }],
    });
  });
});

describe('Unicode', () => {
  it('is never taken for a code page, however short', () => {
    expect(decodeText(Buffer.from('São João não veio'))).toEqual({ text: 'São João não veio', doubt: null });
  });

  it('is still UTF-8 with one damaged byte', () => {
    const bytes = Buffer.concat([
      Buffer.from('Сегодня очень холодно '),
      Buffer.from([0xff]),
      Buffer.from('. '),
    ]);
    expect(decodeText(bytes)).toEqual({
      text: 'Сегодня очень холодно �. ',
      doubt: expect.stringContaining('damaged'),
    });
  });

  it('is read as UTF-32', () => {
    expect(decodeText(new Uint8Array(new Uint32Array([0xfeff, 0xe9, 0x1f33f]).buffer))?.text).toBe('é🌿');
  });
});
