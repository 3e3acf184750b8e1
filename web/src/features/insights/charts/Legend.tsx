export function Legend({ series }: { series: { name: string; ink: string }[] }) {
  return (
    <ul className="legend">
      {series.map(({ name, ink }) => (
        <li key={name}>
          <i className="swatch" data-ink={ink} /> {name}
        </li>
      ))}
    </ul>
  );
}
