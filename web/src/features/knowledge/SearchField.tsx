interface Props {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
}

export function SearchField({ label, value = "", onChange }: Props) {
  return (
    <input
      className="input search-field"
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
