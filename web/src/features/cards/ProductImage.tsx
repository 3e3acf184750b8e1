import { Package } from "lucide-react";
import { useState } from "react";

export function ProductImage({ address }: { address: string | null }) {
  const [hasFailed, setHasFailed] = useState(false);
  return (
    <div className="product-image">
      {address && !hasFailed ? (
        <img
          src={address}
          alt=""
          loading="lazy"
          referrerPolicy="no-referrer"
          onError={() => setHasFailed(true)}
        />
      ) : (
        <Package />
      )}
    </div>
  );
}
