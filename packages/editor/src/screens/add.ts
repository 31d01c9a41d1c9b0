import type { Edit } from '../config/apply';
import type { Offer } from '../config/catalog';
import type { Destination } from '../config/rows';
import type { Editor } from '../editor';
import { TextBox } from '../keys';
import { search, termsOfOffer } from '../search';
import { fitted, type Line, pointer, type Screen, stepped } from '../view';

const MAX_NAME_WIDTH = 22;

function sourceOf({ factory: { kind, name } }: Offer): string {
  if (kind === 'built-in') return '';
  return kind === 'local' ? 'Defined in this config' : `From ${name}`;
}

export function addScreen(editor: Editor, to: Destination, onAdded: (offer: Offer) => Promise<void>): Screen {
  const offers = editor.draft.catalog.toSorted(
    (a, b) =>
      Number(a.factory.kind === 'built-in') - Number(b.factory.kind === 'built-in') ||
      a.definition.name.localeCompare(b.definition.name),
  );
  const nameWidth = Math.min(
    MAX_NAME_WIDTH,
    Math.max(...offers.map(({ definition }) => definition.name.length)),
  );
  const query = new TextBox();
  let found = offers;
  let position = 0;
  const editOf = ({ factory }: Offer): Edit => ({ type: 'add', factory, to });

  function lineOf(offer: Offer, isSelected: boolean, width: number): Line {
    const { name, description } = offer.definition;
    const sample = editor.line.samples ? (editor.line.samples.get(offer) ?? '') : '…';
    return [
      pointer(isSelected),
      { text: `${fitted(name, nameWidth)}  `, tone: isSelected ? 'selected' : undefined },
      { text: `${fitted(sample, Math.min(36, Math.floor(width * 0.28)))}  `, tone: 'good' },
      { text: description ?? sourceOf(offer), tone: 'faint' },
    ];
  }

  return {
    isModal: true,
    tentative() {
      const offer = found[position];
      return offer ? editOf(offer) : null;
    },
    view(width) {
      const offer = found[position];
      const about = offer ? [offer.definition.description, sourceOf(offer)].filter(Boolean).join('. ') : '';
      const nothing: Line = [
        { text: '  No segment matches. "statusline add PACKAGE" installs more.', tone: 'faint' },
      ];
      return {
        title: [
          { text: 'Add ', tone: 'strong' },
          { text: 'Search: ', tone: 'faint' },
          ...query.view(width - 12),
        ],
        body: offer ? found.map((each) => lineOf(each, each === offer, width)) : [nothing],
        focus: position,
        notes: [[{ text: about }]],
        keys: [
          ['type', 'to search'],
          ['↑↓', 'select'],
          ['enter', 'add'],
          ['tab', 'another moment'],
          ['esc', 'back'],
        ],
      };
    },
    async press(key) {
      const offer = found[position];
      const next = stepped(key, position, found.length);
      if (next !== null) position = next;
      else if (query.press(key)) {
        found = search(offers, query.text, termsOfOffer);
        position = 0;
      } else if (key.name !== 'enter') return false;
      else if (offer && (await editor.commit(editOf(offer), `add ${offer.definition.name}`))) {
        editor.close();
        await onAdded(offer);
      }
      return true;
    },
  };
}
