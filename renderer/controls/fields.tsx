import { useEffect, useId, useRef, type ComponentProps } from 'react';
import { t } from '../../shared/text/index.ts';
import { useOverview } from '../state/overview.ts';

type TextProps = Omit<ComponentProps<'input'>, 'onChange'> & {
  label: string;
  onChange: (value: string) => void;
};

/** Chromium would word its own complaint in the system's language, which need not be the window's. */
function wordComplaint(input: HTMLInputElement): void {
  input.setCustomValidity('');
  const { valid, valueMissing } = input.validity;
  if (!valid) input.setCustomValidity(valueMissing ? t('field.missing') : t('field.invalid'));
}

export function TextField({ label, onChange, ...rest }: TextProps) {
  const field = useRef<HTMLLabelElement>(null);
  useEffect(() => wordComplaint(field.current!.control as HTMLInputElement));
  return (
    <label className="field" ref={field}>
      <span>{label}</span>
      <input autoComplete="off" onChange={(event) => onChange(event.target.value)} {...rest} />
    </label>
  );
}

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: [value: Value, label: string][];
  onChange: (value: Value) => void;
  /** Puts the label beside the control, as a row of settings. */
  inline?: boolean;
}

export function SelectField<Value>({ label, value, options, onChange, inline }: SelectProps<Value>) {
  const id = useId();
  return (
    <div className={inline ? 'setting' : 'field'}>
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => onChange(options[event.target.selectedIndex][0])}
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Chooses one account, or with null all of them. */
export function AccountField(props: Omit<SelectProps<number | null>, 'options'>) {
  const accounts = useOverview().accounts.map(({ id, address }): [number, string] => [id, address]);
  return <SelectField {...props} options={[[null, t('common.allAccounts')], ...accounts]} />;
}
