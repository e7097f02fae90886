import { t } from '../../shared/text/index.ts';
import { Button } from './Button.tsx';

interface Props {
  offset: number;
  size: number;
  total: number;
  onChange: (offset: number) => void;
}

/** Turns the pages of a list that runs from new to old. */
export function Pager({ offset, size, total, onChange }: Props) {
  return (
    <div className="buttons end">
      <span className="hint">
        {t('activity.range', { from: offset + 1, to: Math.min(offset + size, total), total })}
      </span>
      <Button repeats disabled={offset === 0} onClick={() => onChange(offset - size)}>
        {t('activity.newer')}
      </Button>
      <Button repeats disabled={offset + size >= total} onClick={() => onChange(offset + size)}>
        {t('activity.older')}
      </Button>
    </div>
  );
}
