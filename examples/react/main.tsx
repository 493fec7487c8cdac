import 'farm-climate/widgets';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const link = new URLSearchParams(location.hash.slice(1));
addEventListener('hashchange', () => location.reload());

function Portal() {
  const [house, setHouse] = useState(link.get('device') ?? 'house-1');
  return (
    <farm-provider
      server={link.get('server')}
      token={link.get('token')}
      style={{ display: 'grid', gap: '1rem' }}
    >
      <h1>Choose an alarm to see its house</h1>
      <farm-alerts
        onfarm-alert-select={({ detail }) => setHouse(detail.alert.device_id ?? house)}
      />
      <farm-device-card deviceId={house} />
      <farm-chart deviceId={house} sensor="temperature" />
    </farm-provider>
  );
}

const root = document.getElementById('root');
if (root) createRoot(root).render(<Portal />);
