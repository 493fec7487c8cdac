import { type Api, type Caller, createCaller, type TestFarm } from './api';

/** An organisation with a manager of its own, and the means to bring farms and people into it. */
export async function addOrganisation(api: Api, name = 'Delta Poultry', given?: TestFarm) {
  const manager = given ?? (await api.addFarm());
  const { id } = await manager.post('/organisations', { name });
  const path = `/organisations/${id}`;
  const farmLink = await manager.post(`${path}/links`, { role: null });
  const accept = (caller: Caller, token: string) =>
    caller.post('/organisation-links/accept', { token });

  return {
    id: id as string,
    path,
    manager,
    farmLink,
    /** Gives the farm's id. */
    async take(owner: Caller): Promise<string> {
      await accept(owner, farmLink.token);
      return (await owner.get('/farm')).id;
    },
    async addPerson(role: string, known?: TestFarm) {
      const person = known ?? (await api.addFarm());
      await accept(person, (await manager.post(`${path}/links`, { role })).token);
      return {
        ...person,
        path: `${path}/people/${person.user.id}`,
        inFarm: (farmId: string) => createCaller(api.url, person.token, farmId),
      };
    },
    async addWall(fields: object = {}) {
      const { display, token } = await manager.post(`${path}/displays`, {
        name: 'Office',
        ...fields,
      });
      return { ...api.as(token), id: display.id as string, path: `${path}/displays/${display.id}` };
    },
  };
}
