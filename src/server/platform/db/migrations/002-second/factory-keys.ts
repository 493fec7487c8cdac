/**
 * Ends each factory key that a farm had replaced. Deleting a device cleared its own key, so there
 * only the farm's log tells, by the name that the device had then. Where that name is no device's
 * now, the key ends unless a house lives on it.
 */
export function factoryKeys(): string[] {
  return [
    `update catalogue set factory_key_hash = null where id in (
      select catalogue_id from devices where key_hash is not null or exists (
        select 1 from changes
        where changes.farm_id = devices.farm_id and action = 'key_made'
          and changes.at between devices.created_at and coalesce(devices.archived_at, changes.at)
          and (subject = devices.name or (
            subject not in (select name from devices as own where own.farm_id = devices.farm_id)
            and not exists (
              select 1 from devices as live
              where live.catalogue_id = devices.catalogue_id and live.archived_at is null
            )
          ))
      )
    )`,
  ];
}
